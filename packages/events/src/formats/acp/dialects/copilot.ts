import { asNumber, asObject, asObjects, asString, isObject, type JsonObject } from '../../../json.js';
import { HOST_TOOL_SERVER } from '../../../updates/host-tools.js';
import { CLEARED } from '../../../updates/notices.js';
import { exitCodeIn, isCopilotRefusal } from '../../copilot/endings.js';
import { asUpdate, chunkTextOf, toolFieldsOf, updateOf, withToolFields, withUpdate } from '../message.js';
import { CopilotModelCalls } from './copilot-model-calls.js';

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

/** The whole reply to a compaction that failed, whose turn it ends as a success. */
const FAILED_COMPACTION = /^Failed to run \/compact: (?:Error: )?(?:host-rethrow: )?(.+)/s;

const LOST_STREAM =
  'Copilot CLI stopped reporting in the middle of the turn, as it does when a reply comes very fast. Send again to go on.';

/** Copilot CLI's habits. Tool names, notices and failures come from the session events that a client can ask it for. */
export class CopilotDialect {
  /** By id, what the session events say of each call that has not ended. */
  readonly #calls = new Map<unknown, JsonObject>();
  /** The calls that wait for a subagent. Its text comes unmarked, as if it were the reply. */
  #subagentCalls: unknown[] = [];
  readonly #modelCalls = new CopilotModelCalls();
  /** Set if its events stopped in this turn: whether the adapter could fetch the rest. */
  #wasRecovered: boolean | null = null;
  /** The text that is about to repeat a session event, and what stands for it. */
  #notice: { readonly text: string; readonly updates: JsonObject[] } | null = null;
  #error: JsonObject | null = null;
  #totals: JsonObject = {};
  #replayedPrompts = 0;

  rewrite(message: JsonObject): JsonObject[] {
    const { method, params, result } = message;
    if (method === 'github.com/copilot/sessionEvent') {
      return this.#onSessionEvent(asObject(params)).map((update) => asUpdate(message, update));
    }
    if (method === '_activecli/stream_lost') this.#wasRecovered = asObject(params).wasRecovered === true;
    if (method === 'session/load' || asObject(result).protocolVersion !== undefined) this.#totals = {};
    if (asObject(result).stopReason !== undefined) return [...this.#modelCalls.release(), this.#ending(message)];
    const call = toolFieldsOf(message);
    if (call !== null)
      return [withToolFields(message, method === 'session/update' ? this.#called(call) : this.#asked(call))];
    const update = updateOf(message);
    if (update.sessionUpdate === 'usage_update') return this.#modelCalls.onContext(message);
    if (chunkTextOf(message, 'user_message_chunk') !== null) {
      return [withUpdate(message, { messageId: ++this.#replayedPrompts, ...update })];
    }
    if (update.sessionUpdate !== 'agent_message_chunk' && update.sessionUpdate !== 'agent_thought_chunk')
      return [message];
    const said = chunkTextOf(message, 'agent_message_chunk');
    if (said === this.#notice?.text) return this.#notice.updates.map((each) => withUpdate(message, each));
    const failure = FAILED_COMPACTION.exec(said ?? '')?.[1];
    if (failure !== undefined) {
      this.#error = { message: `The compaction failed: ${failure}` };
      return [];
    }
    const parentId = this.#subagentCalls.at(-1);
    if (parentId === undefined) this.#error = null;
    return [withUpdate(message, { ...update, parentId })];
  }

  #onSessionEvent({ type, data, agentId }: JsonObject): JsonObject[] {
    const { toolCallId, toolName, parentToolCallId, message, infoType, mcpServerName } = asObject(data);
    if (type === 'tool.execution_start') {
      // It would guess what one of the host's tools does from its name.
      const kind = mcpServerName === HOST_TOOL_SERVER && { kind: 'other' };
      this.#calls.set(toolCallId, { name: toolName, parentId: parentToolCallId, ...kind });
    }
    if (type === 'session.context_cleared') {
      return [{ sessionUpdate: 'notice', severity: 'clear', title: CLEARED.text }];
    }
    const prefix = NOTICE_PREFIXES.get(type);
    if (prefix === undefined || typeof message !== 'string') return this.#modelCalls.onEvent(type, asObject(data));
    const notice = { sessionUpdate: 'notice', severity: prefix.toLowerCase(), title: message };
    const updates = infoType === 'model_retry' ? this.#modelCalls.onRetry() : [notice];
    this.#notice = { text: `${prefix}: ${message}`, updates };
    if (type === 'session.error' && agentId === undefined) {
      this.#error = { message, modelFailure: this.#modelCalls.causeOf(asObject(data)) };
    }
    return [];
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

  #called({ toolCallId, status, kind: ownKind, rawInput, rawOutput, _meta }: JsonObject): JsonObject {
    const known = this.#calls.get(toolCallId);
    const isFromSubagent = isObject(asObject(_meta)['github.com/copilot']);
    const parentId = known?.parentId ?? (isFromSubagent ? this.#subagentCalls.at(-1) : undefined);
    const kind = OWN_STATE_TOOLS.includes(known?.name) && { kind: 'other' };
    const fields = {
      ...known,
      ...kind,
      ...(ownKind === 'execute' && { isCommand: true }),
      parentId,
      wasAnnounced: true,
    };
    if (status !== 'completed' && status !== 'failed') {
      this.#calls.set(toolCallId, fields);
      if (known?.wasAnnounced !== true && 'agent_type' in asObject(rawInput)) this.#subagentCalls.push(toolCallId);
      return typeof rawInput === 'string' ? { ...fields, rawInput: { input: rawInput } } : fields;
    }
    this.#calls.delete(toolCallId);
    this.#subagentCalls = this.#subagentCalls.filter((id) => id !== toolCallId);
    const { code, content, contents } = asObject(rawOutput);
    const told = known?.isCommand === true ? exitCodeIn(content) : null;
    const exitCode = asObjects(contents).find(({ type }) => type === 'shell_exit')?.exitCode ?? told;
    return { name: known?.name, exitCode, ...(isCopilotRefusal(code) && { status: 'denied' }) };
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
    const wasRefused = this.#modelCalls.endTurn();
    const stopReason = this.#wasRecovered === null ? result.stopReason : 'end_turn';
    const fault = this.#wasRecovered === false ? { message: LOST_STREAM } : this.#error;
    const error = stopReason === 'end_turn' ? fault : null;
    if (isObject(result.usage)) this.#totals = totals;
    [this.#error, this.#notice, this.#subagentCalls, this.#wasRecovered] = [null, null, [], null];
    this.#calls.clear();
    const ending = wasRefused && stopReason === 'end_turn' ? 'refusal' : stopReason;
    return { ...response, result: { ...result, usage, stopReason: ending }, error };
  }
}
