import { asNumber, asObject, asObjects, asString, isObject, type JsonObject } from '../../../json.js';
import { chunkTextOf, toolFieldsOf, updateOf, withToolFields, withUpdate } from '../message.js';

/** By the type of a session event, the word before its message when Copilot CLI repeats that as reply text. */
const NOTICE_PREFIXES: ReadonlyMap<unknown, string> = new Map([
  ['session.info', 'Info'],
  ['session.warning', 'Warning'],
  ['session.error', 'Error'],
]);

/** It calls these commands and edits, though they only manage its own shells and subagents. */
const OWN_STATE_TOOLS: readonly unknown[] = [
  'list_bash',
  'stop_bash',
  'list_powershell',
  'stop_powershell',
  'write_agent',
];

/** Copilot CLI's habits. Tool names, notices and failures come from the session events that a client can ask it for. */
export class CopilotDialect {
  /** By id, what the session events say of each call that has not ended. */
  readonly #calls = new Map<unknown, JsonObject>();
  /** The calls that wait for a subagent. Its text comes unmarked, as if it were the reply. */
  #subagentCalls: unknown[] = [];
  #notice: { readonly text: string; readonly update: JsonObject } | null = null;
  #error: JsonObject | null = null;
  #totals: JsonObject = {};
  #replayedPrompts = 0;

  rewrite(message: JsonObject): JsonObject[] {
    const { method, params, result } = message;
    if (method === 'github.com/copilot/sessionEvent') this.#onSessionEvent(asObject(params));
    if (method === 'session/load' || asObject(result).protocolVersion !== undefined) this.#totals = {};
    if (asObject(result).stopReason !== undefined) return [this.#ending(message)];
    const call = toolFieldsOf(message);
    if (call !== null)
      return [withToolFields(message, method === 'session/update' ? this.#called(call) : this.#asked(call))];
    const update = updateOf(message);
    if (chunkTextOf(message, 'user_message_chunk') !== null) {
      return [withUpdate(message, { messageId: ++this.#replayedPrompts, ...update })];
    }
    if (update.sessionUpdate !== 'agent_message_chunk' && update.sessionUpdate !== 'agent_thought_chunk')
      return [message];
    if (chunkTextOf(message, 'agent_message_chunk') === this.#notice?.text)
      return [withUpdate(message, this.#notice.update)];
    const parentId = this.#subagentCalls.at(-1);
    if (parentId === undefined) this.#error = null;
    return [withUpdate(message, { ...update, parentId })];
  }

  #onSessionEvent({ type, data, agentId }: JsonObject): void {
    const { toolCallId, toolName, parentToolCallId, message, statusCode } = asObject(data);
    if (type === 'tool.execution_start') this.#calls.set(toolCallId, { name: toolName, parentId: parentToolCallId });
    const prefix = NOTICE_PREFIXES.get(type);
    if (prefix === undefined || typeof message !== 'string') return;
    const update = { sessionUpdate: 'notice', severity: prefix.toLowerCase(), title: message };
    this.#notice = { text: `${prefix}: ${message}`, update };
    if (type !== 'session.error' || agentId !== undefined) return;
    this.#error = { code: statusCode, message, isFromModel: true };
  }

  #asked({ toolCallId, kind, rawInput, locations }: JsonObject): JsonObject {
    // It asks about a path outside the workspace as a `read`, whatever the call will do there.
    const isOfKnownCall = this.#calls.get(toolCallId)?.wasAnnounced === true;
    if (kind === 'read') return isOfKnownCall ? { kind: undefined, rawInput: undefined } : {};
    // Only the header of its diff names the file that a move removes.
    const [, from, to] = /^--- (?:a\/)?(.+)\n\+\+\+ (?:b\/)?(.+)$/m.exec(asString(asObject(rawInput).diff) ?? '') ?? [];
    if (from === undefined || from === to || from === 'dev/null' || to === 'dev/null') return {};
    return { locations: [{ path: /^[a-z]:/i.test(from) ? from : `/${from}` }, ...asObjects(locations)] };
  }

  #called({ toolCallId, status, rawInput, rawOutput, _meta }: JsonObject): JsonObject {
    const known = this.#calls.get(toolCallId);
    const isFromSubagent = isObject(asObject(_meta)['github.com/copilot']);
    const parentId = known?.parentId ?? (isFromSubagent ? this.#subagentCalls.at(-1) : undefined);
    const kind = OWN_STATE_TOOLS.includes(known?.name) && { kind: 'other' };
    const fields = { ...known, ...kind, parentId, wasAnnounced: true };
    if (status !== 'completed' && status !== 'failed') {
      this.#calls.set(toolCallId, fields);
      if (known?.wasAnnounced !== true && 'agent_type' in asObject(rawInput)) this.#subagentCalls.push(toolCallId);
      return typeof rawInput === 'string' ? { ...fields, rawInput: { input: rawInput } } : fields;
    }
    this.#calls.delete(toolCallId);
    this.#subagentCalls = this.#subagentCalls.filter((id) => id !== toolCallId);
    const { code, contents } = asObject(rawOutput);
    const exitCode = asObjects(contents).find(({ type }) => type === 'shell_exit')?.exitCode;
    return { name: known?.name, exitCode, ...((code === 'rejected' || code === 'denied') && { status: 'denied' }) };
  }

  /** It ends a turn whose model call failed as if all were well, and counts tokens for the whole session. */
  #ending(response: JsonObject): JsonObject {
    const result = asObject(response.result);
    const [before, totals] = [this.#totals, asObject(result.usage)];
    const spent = Object.keys(totals).map((name) => [
      name,
      (asNumber(totals[name]) ?? 0) - (asNumber(before[name]) ?? 0),
    ]);
    const hasRestarted = (asNumber(totals.totalTokens) ?? 0) < (asNumber(before.totalTokens) ?? 0);
    const usage = hasRestarted || !isObject(result.usage) ? result.usage : Object.fromEntries(spent);
    const error = asString(result.stopReason) === 'end_turn' ? this.#error : null;
    if (isObject(result.usage)) this.#totals = totals;
    [this.#error, this.#notice, this.#subagentCalls] = [null, null, []];
    this.#calls.clear();
    return { ...response, result: { ...result, usage }, error };
  }
}
