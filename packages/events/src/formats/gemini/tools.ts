import { asObject, asObjects, asString, type JsonObject } from '../../json.js';
import type { ToolKind } from '../../tool-call.js';
import { detailOf, otherInputOf } from '../../updates/detail-of.js';
import { diffOf } from '../../updates/diff.js';
import type { FileChange, ToolDetail } from '../../updates/tool-detail.js';
import { type PlanUpdate, planEntryOf, type ToolCallUpdate, type ToolStatus } from '../../updates/update.js';

const TOOLS_BY_KIND: readonly (readonly [ToolKind, readonly string[]])[] = [
  ['edit', ['write_file', 'replace']],
  ['read', ['read_file', 'read_many_files']],
  ['search', ['glob', 'grep_search', 'search_file_content', 'list_directory']],
  ['execute', ['run_shell_command']],
  ['fetch', ['web_fetch', 'google_web_search']],
  ['think', ['write_todos', 'update_topic', 'invoke_agent', 'ask_user']],
  ['switch_mode', ['enter_plan_mode', 'exit_plan_mode']],
];
const PATH_FIELDS: readonly string[] = ['file_path', 'absolute_path', 'dir_path', 'path'];
const REFUSAL =
  /denied by policy|User denied|User did not allow|was canceled by the user|requires user confirmation|^Path not in workspace/;

/** The updates for the start of one of Gemini CLI's tool calls. `write_todos` also gives the to-do list. */
export function readGeminiCall(id: string, name: string, input: JsonObject): [ToolCallUpdate, ...PlanUpdate[]] {
  const kind = TOOLS_BY_KIND.find(([, names]) => names.includes(name))?.[0] ?? 'other';
  const paths = PATH_FIELDS.flatMap((field) => asString(input[field]) || []);
  const detail =
    ownDetailOf(name, kind, input, paths) ?? detailOf({ toolUseId: id, toolName: name, kind, input, paths });
  const call: ToolCallUpdate = { type: 'tool_call', id, name, kind, input, detail, status: 'pending' };
  if (name !== 'write_todos') return [call];
  const todos = asObjects(input.todos).filter(({ status }) => status !== 'cancelled');
  const entries = todos.map(({ description, status }) => planEntryOf(description, status));
  return [call, { type: 'plan', id: 'todos', entries }];
}

/** How a call stands, from Gemini CLI's word for that and what the model was told. */
export function statusOf(word: unknown, output: string): ToolStatus {
  if (word === 'success') return 'succeeded';
  if (word !== 'error' && word !== 'cancelled') return 'pending';
  if (REFUSAL.test(output)) return 'denied';
  // It gives the model these words for a call that an interrupt left with no result.
  return word === 'error' && output !== 'Response was lost or interrupted.' ? 'failed' : 'interrupted';
}

/** How a command went that Gemini CLI calls a success, as it does any that it ran. */
export function commandEndingOf(output: string, display: unknown): { status: ToolStatus; exitCode: number | null } {
  if (output.startsWith('Command was cancelled by user')) return { status: 'interrupted', exitCode: null };
  if (output.startsWith('Command was automatically cancelled')) return { status: 'failed', exitCode: null };
  // What the command printed may look like the lines that follow it.
  const printed = `Output: ${asString(display)?.trim()}`;
  const after = output.startsWith(printed) ? output.slice(printed.length) : output;
  if (/^Signal: (?!\(none\))\S+$/m.test(after)) return { status: 'failed', exitCode: null };
  // The exit code is told only when it is not 0.
  const exitCode = Number([...after.matchAll(/^Exit Code: (-?\d+)$/gm)].at(-1)?.[1] ?? 0);
  return { status: exitCode === 0 ? 'succeeded' : 'failed', exitCode };
}

/** A finished call's detail, with the diff that its stored result holds. */
export function finishedDetailOf(detail: ToolDetail, display: unknown): ToolDetail {
  const { fileDiff, isNewFile } = asObject(display);
  const [file] = detail.type === 'edit' ? detail.files : [];
  if (detail.type !== 'edit' || file === undefined || typeof fileDiff !== 'string') return detail;
  const diff = fileDiff.slice(Math.max(0, fileDiff.search(/^@@ /m)));
  return { ...detail, files: [{ path: file.path, change: isNewFile === true ? 'create' : 'update', diff }] };
}

function ownDetailOf(name: string, kind: ToolKind, input: JsonObject, [path]: readonly string[]): ToolDetail | null {
  const text = (field: string): string => asString(input[field]) ?? '';
  const others = (...shown: string[]): { otherInput?: JsonObject } => otherInputOf(input, [...shown, ...PATH_FIELDS]);
  if (kind === 'edit' && path !== undefined) {
    const file: FileChange =
      name === 'replace'
        ? { path, change: 'update', diff: diffOf(text('old_string'), text('new_string')) }
        : { path, change: 'write', diff: diffOf('', text('content')), content: text('content') };
    return { type: 'edit', subject: path, files: [file], ...others('old_string', 'new_string', 'content') };
  }
  const query = text('pattern') || text('query');
  if (kind === 'search' && query !== '') {
    return {
      type: 'search',
      subject: query,
      query,
      ...(path !== undefined && { path }),
      ...others('pattern', 'query'),
    };
  }
  if (name !== 'invoke_agent') return null;
  const agentType = text('agent_name');
  return { type: 'subagent', subject: agentType, prompt: text('prompt'), agentType, ...others('agent_name', 'prompt') };
}
