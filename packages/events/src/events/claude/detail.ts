import { asObject, asObjects, asString, type JsonObject, withoutBlanks } from '../../json.js';
import type { ToolCall } from '../../tool-call.js';
import { detailOf, otherInputOf, readQuestion } from '../../updates/detail-of.js';
import { diffOf, formatHunks } from '../../updates/diff.js';
import type { FileChange, Question, ToolDetail } from '../../updates/tool-detail.js';
import { claudeExitCodeIn, type ToolResult } from '../tool-result.js';
import { isSubagentTool } from './tools.js';

/** What to show of one of Claude Code's tool calls before it runs. An input of another shape gets the general detail. */
export function claudeDetailOf(call: ToolCall): ToolDetail {
  return (call.kind === 'edit' ? editDetailOf(call) : namedDetailOf(call)) ?? detailOf(call);
}

/**
 * The same detail once the call has ended.
 * @param data - The entry's `tool_use_result`, which a subagent's entries lack.
 */
export function withOutcome(detail: ToolDetail, { status, text }: ToolResult, data: JsonObject): ToolDetail {
  if (detail.type === 'command') {
    // Only a failure names its code. The CLI also passes some other codes as success, such as grep's 1, and says so.
    const code = status === 'failed' ? claudeExitCodeIn(text) : null;
    const isCodeHidden = data.backgroundTaskId || data.returnCodeInterpretation || data.interrupted;
    const isZero = status === 'succeeded' && !isCodeHidden && !text.startsWith('Command running in background');
    return { ...detail, exitCode: code ?? (isZero ? 0 : null) };
  }
  if (status !== 'succeeded') return detail;
  if (detail.type === 'edit') return { ...detail, files: detail.files.map((file) => appliedChange(file, data)) };
  if (detail.type === 'plan') return { ...detail, plan: asString(data.plan) ?? detail.plan };
  if (detail.type !== 'question') return detail;
  const answers = asObject(data.answers);
  const answered = (entry: Question): Question => ({
    ...entry,
    ...withoutBlanks({ answer: asString(answers[entry.question]) }),
  });
  return { ...detail, questions: detail.questions.map(answered) };
}

function namedDetailOf({ toolName, input, paths }: ToolCall): ToolDetail | null {
  const [command, description, prompt] = [asString(input.command), asString(input.description), asString(input.prompt)];
  const query = asString(input.pattern) ?? asString(input.query);
  const others = (...shown: string[]): { otherInput?: JsonObject } => otherInputOf(input, shown);
  if (['Bash', 'PowerShell', 'Monitor'].includes(toolName) && command !== null) {
    const said = withoutBlanks({ description });
    return { type: 'command', subject: command, command, exitCode: null, ...said, ...others('command', 'description') };
  }
  if (toolName === 'Read' && paths.length > 0) {
    return { type: 'read', subject: paths.join(' '), paths, ...others('file_path') };
  }
  if (['Glob', 'Grep', 'ToolSearch', 'WebSearch', 'web_search'].includes(toolName) && query !== null) {
    const place = withoutBlanks({ path: paths[0] });
    return { type: 'search', subject: query, query, ...place, ...others('pattern', 'query', 'path') };
  }
  if (isSubagentTool(toolName) && prompt !== null) {
    const agent = withoutBlanks({ agentType: asString(input.subagent_type) });
    const shown = others('description', 'prompt', 'subagent_type');
    return { type: 'subagent', subject: description ?? '', prompt, ...agent, ...shown };
  }
  if (toolName === 'ExitPlanMode') {
    return { type: 'plan', subject: '', plan: asString(input.plan) ?? '', ...others('plan', 'planFilePath') };
  }
  if (toolName !== 'AskUserQuestion') return null;
  const questions = asObjects(input.questions).map(readQuestion);
  return { type: 'question', subject: questions[0]?.question ?? '', questions, ...others('questions') };
}

function editDetailOf({ toolName, input, paths: [path] }: ToolCall): ToolDetail | null {
  if (path === undefined) return null;
  const detail = (file: Omit<FileChange, 'path'>, ...shown: string[]): ToolDetail => ({
    type: 'edit',
    subject: path,
    files: [{ path, ...file }],
    ...otherInputOf(input, ['file_path', 'notebook_path', ...shown]),
  });
  const { content, new_source: cell } = input;
  if (toolName === 'Write' && typeof content === 'string') {
    return detail({ change: 'write', diff: diffOf('', content), content }, 'content');
  }
  if (toolName === 'NotebookEdit' && typeof cell === 'string') {
    return detail({ change: 'update', diff: diffOf('', cell) }, 'new_source');
  }
  if (toolName === 'Edit' && typeof input.old_string === 'string' && typeof input.new_string === 'string') {
    const shown = ['old_string', 'new_string', ...(input.replace_all === false ? ['replace_all'] : [])];
    return detail({ change: 'update', diff: replacementDiff(input) }, ...shown);
  }
  if (toolName !== 'MultiEdit') return null;
  const edits = asObjects(input.edits);
  const shown = edits.some((edit) => edit.replace_all) ? [] : ['edits'];
  return detail({ change: 'update', diff: edits.map(replacementDiff).join('') }, ...shown);
}

/** The two strings are pieces of a file, so a missing line feed at their end is no news. */
function replacementDiff({ old_string: before, new_string: after }: JsonObject): string {
  const asLines = (text: unknown): string => (typeof text === 'string' && text !== '' ? `${text}\n` : '');
  return diffOf(asLines(before), asLines(after));
}

function appliedChange(file: FileChange, data: JsonObject): FileChange {
  if (data.type === 'create') return { path: file.path, change: 'create', diff: file.diff };
  const diff = formatHunks(data.structuredPatch);
  return diff === '' ? file : { path: file.path, change: 'update', diff };
}
