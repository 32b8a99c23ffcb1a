import { asObject, asObjects, asString, type JsonObject } from '../json.js';
import { blocksOf, textOf } from './content.js';

/** What came of a tool call. */
export interface ToolResult {
  /** The id of the call that this result belongs to; `null` if the entry names none. */
  readonly toolUseId: string | null;
  /**
   * `denied` means that a person, a rule or a hook kept the tool from running.
   * `interrupted` means that the turn was stopped first; the tool may have run in part.
   */
  readonly status: 'succeeded' | 'failed' | 'denied' | 'interrupted';
  /** What the model was told. */
  readonly text: string;
}

// Older CLIs record no reason, and leave only what they told the model.
const INTERRUPTION_WORDING = /^(The user doesn't want to take this action right now|\[Request interrupted by user)/;
const DENIAL_WORDING =
  /^(The user doesn't want to proceed with this tool use|Claude requested permissions? to |Permission (to use|for this) [\s\S]*? (has been|was) (auto-)?denied)/;

/** What the CLI tells the model of a call that its own exit cuts short, while the call asks or runs. */
const SHUTDOWN_WORDING =
  /^Tool permission (request failed: (\w*Error: )?(Tool permission )?)?stream closed|^Exit code \d+\n[\s\S]*\nThis command was cut off: it was killed while Claude Code was shutting down[^\n]*$/i;

/** Reads a `tool_result` block, with what its entry says about it in either dialect. */
export function readToolResult(block: JsonObject, entry: JsonObject): ToolResult {
  const serverError = asString(asObject(block.content).error_code);
  const text = serverError ?? (textOf(block.content, '\n') || serverTextOf(block.content));
  const status = isErrorResult(block) ? errorStatusOf(block, entry, text) : 'succeeded';
  return { toolUseId: asString(block.tool_use_id), status, text };
}

/** The exit code with which Claude Code begins the result of a command that ran and failed; `null` if there is none. */
export function claudeExitCodeIn(text: string): number | null {
  const code = /^(?:Error: )?Exit code (\d{1,10})\b/.exec(text)?.[1];
  return code === undefined ? null : Number(code);
}

/** Whether a result's block says that its call did not succeed. */
export function isErrorResult({ is_error, content }: JsonObject): boolean {
  return is_error === true || typeof asObject(content).error_code === 'string';
}

/** The results in an `assistant` entry, which are those of the tools that the model API runs itself. */
export function serverResultsOf(entry: JsonObject): ToolResult[] {
  const blocks = asObjects(asObject(entry.message).content).filter((block) => 'tool_use_id' in block);
  return blocks.map((block) => readToolResult(block, entry));
}

/** A tool that the model API runs gives a list of pages, or one object. */
function serverTextOf(content: unknown): string {
  const pages = blocksOf(content, 'web_search_result').map(({ title, url }) => [title, url].filter(asString).join(' '));
  const { text, stdout, url } = asObject(content);
  return asString(text) ?? asString(stdout) ?? asString(url) ?? pages.join('\n');
}

function errorStatusOf(block: JsonObject, entry: JsonObject, text: string): ToolResult['status'] {
  const meta = asObject(asObjects(entry.tool_result_meta).find(({ id }) => id === block.tool_use_id));
  const kind = asString(meta.non_execution_kind ?? entry.toolDenialKind);
  const ending = asString(meta.call_ended ?? entry.toolCallEnded) ?? '';
  const { decision } = asObject(meta.permission_decision ?? entry.permissionDecision);
  if (SHUTDOWN_WORDING.test(text)) return 'interrupted';
  if (decision === 'reject') return 'denied';
  // The CLI labels an interrupted call `user-rejected` too, even one that was already running.
  if (ending.startsWith('stopped') || kind === 'interrupted' || kind === 'cancelled') return 'interrupted';
  const isRejected = kind === null ? text.startsWith("The user doesn't want to proceed") : kind === 'user-rejected';
  // A host's denial has words of its own, so with a host only an interrupt is called a rejection.
  if (isRejected && isFromHost(entry)) return 'interrupted';
  if (kind !== null) return 'denied';
  if (INTERRUPTION_WORDING.test(text)) return 'interrupted';
  return decision !== 'accept' && DENIAL_WORDING.test(text) ? 'denied' : 'failed';
}

/** Whether an entry comes from a CLI that a program drives, and not a person at its terminal. */
export function isFromHost(entry: JsonObject): boolean {
  return 'parentUuid' in entry ? String(entry.entrypoint).startsWith('sdk-') : 'parent_tool_use_id' in entry;
}
