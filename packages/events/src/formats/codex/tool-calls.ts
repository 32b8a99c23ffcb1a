import { asNumber, asObject, asObjects, asString, asStrings, type JsonObject } from '../../json.js';
import type { ToolCall, ToolKind } from '../../tool-call.js';
import { readQuestion } from '../../updates/detail-of.js';
import type { ToolDetail } from '../../updates/tool-detail.js';
import { commandOf, wordsOf } from './command-line.js';
import { readFileChange } from './file-changes.js';

/** One of Codex's tool calls, with what to show of it. */
export interface CodexCall extends ToolCall {
  /** What to show a person. */
  readonly detail: ToolDetail;
}

/** By the word that an item has for it, the tool with which the model starts or directs a subagent. */
const SUBAGENT_TOOLS: ReadonlyMap<unknown, string> = new Map([
  ['spawnAgent', 'spawn_agent'],
  ['started', 'spawn_agent'],
  ['sendInput', 'send_input'],
  ['sendMessage', 'send_message'],
  ['interacted', 'send_message'],
  ['followupTask', 'followup_task'],
  ['resumeAgent', 'resume_agent'],
  ['wait', 'wait_agent'],
  ['closeAgent', 'close_agent'],
  ['interruptAgent', 'interrupt_agent'],
  ['interrupted', 'interrupt_agent'],
  ['listAgents', 'list_agents'],
]);

/** The tool call that an item of the app server stands for, or `null` if it is none. */
export function readCodexCall(item: JsonObject): CodexCall | null {
  switch (item.type) {
    case 'commandExecution':
      return commandCall(item);
    case 'fileChange':
      return patchCall(item);
    case 'mcpToolCall':
      return otherCall(item, `mcp__${textOf(item.server)}__${textOf(item.tool)}`, 'other', asObject(item.arguments));
    case 'dynamicToolCall':
      return otherCall(item, textOf(item.tool), 'other', asObject(item.arguments));
    case 'webSearch': {
      const query = textOf(item.query);
      return callOf(item, 'web_search', 'fetch', { query }, { type: 'search', subject: query, query });
    }
    case 'imageView': {
      const path = textOf(item.path);
      return callOf(item, 'view_image', 'read', { path }, { type: 'read', subject: path, paths: [path] }, [path]);
    }
    case 'imageGeneration':
      return otherCall(item, 'image_generation', 'other', { prompt: textOf(item.revisedPrompt) });
    // Codex makes no item for a question, so its request stands in for one.
    case 'requestUserInput': {
      const questions = asObjects(item.questions).map((entry) => ({ ...readQuestion(entry), multiSelect: false }));
      const detail: ToolDetail = { type: 'question', subject: questions[0]?.question ?? '', questions };
      return callOf(item, 'request_user_input', 'think', { questions }, detail);
    }
    // Codex's plan is text, so `CodexAdapter` makes the call that asks for its approval.
    case 'proposedPlan': {
      const plan = textOf(item.text);
      const subject = plan.trim().split('\n', 1)[0] ?? '';
      return callOf(item, 'propose_plan', 'switch_mode', { plan }, { type: 'plan', subject, plan });
    }
    case 'collabAgentToolCall':
    case 'subAgentActivity':
      return subagentCall(item);
    default:
      return null;
  }
}

function commandCall(item: JsonObject): CodexCall {
  const command = commandOf(typeof item.command === 'string' ? wordsOf(item.command) : asStrings(item.command));
  const cwd = textOf(item.cwd);
  // Codex gives -1 for a command that it ended itself.
  const exitCode = item.exitCode === -1 ? null : asNumber(item.exitCode);
  const detail: ToolDetail = { type: 'command', subject: command, command, exitCode, otherInput: { cwd } };
  return callOf(item, 'exec_command', 'execute', { command, cwd }, detail);
}

function patchCall(item: JsonObject): CodexCall {
  const changes = asObjects(item.changes);
  const files = changes.map(readFileChange);
  const paths = files.flatMap(({ path, movedTo }) => (movedTo === undefined ? [path] : [path, movedTo]));
  const kind = (['delete', 'move'] as const).find((each) => files.some(({ change }) => change === each)) ?? 'edit';
  return callOf(item, 'apply_patch', kind, { changes }, { type: 'edit', subject: paths.join(', '), files }, paths);
}

function subagentCall(item: JsonObject): CodexCall | null {
  const name = SUBAGENT_TOOLS.get(item.tool ?? item.kind);
  if (name === undefined) return null;
  const message = asString(item.prompt);
  const agent = asString(item.agentPath);
  const input = { ...(message !== null && { message }), ...(agent !== null && { agent }) };
  if (name !== 'spawn_agent') return otherCall(item, name, 'think', input);
  const detail: ToolDetail = { type: 'subagent', subject: agent ?? message ?? '', prompt: message ?? '' };
  return callOf(item, name, 'think', input, detail);
}

function otherCall(item: JsonObject, name: string, kind: ToolKind, input: JsonObject): CodexCall {
  return callOf(item, name, kind, input, { type: 'other', subject: '', otherInput: input });
}

function callOf(
  item: JsonObject,
  toolName: string,
  kind: ToolKind,
  input: JsonObject,
  detail: ToolDetail,
  paths: readonly string[] = [],
): CodexCall {
  return { toolUseId: asString(item.id), toolName, kind, input, paths, detail };
}

function textOf(value: unknown): string {
  return asString(value) ?? '';
}
