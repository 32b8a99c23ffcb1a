import { SEEDED_ID_PREFIX } from '../../formats/claude/seeded.js';
import { timeOf } from '../../formats/entry-time.js';
import { MAX_NESTING } from '../../nesting.js';
import type { CallLabel, LoggedSession } from '../../summary/digest.js';
import type { DigestWriter } from '../../summary/digest-writer.js';
import { combineIds, hashId, NO_ID } from '../../summary/ids.js';
import { UNKNOWN } from '../../summary/model-call.js';

/** Any JSON value. A field of what is no object reads as `undefined`. */
type Loose = { readonly [field: string]: Loose | undefined } | null;

const USUAL_TIME = /^\d{4}-\d\d-\d\dT(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d\.\d{3}Z$/;
const ZERO = 0x30;
const NOT_ASCII = /[^\0-\x7f]/;
/** The types and subtypes that the usual way reads something of, beside messages. Most of a transcript's are bookkeeping. */
const TELLING_TYPES: readonly unknown[] = ['result', 'stream_event', 'cost-state', 'worktree-state'];
const TELLING_SUBTYPES: readonly unknown[] = ['compact_boundary', 'permission_denied'];

/**
 * Takes the ordinary lines of a transcript by a short way, and gives the digest what the usual way would. It parses a line
 * as Latin-1, which is a plain copy of its bytes and a third faster. That is safe since JSON's structure is ASCII, and a
 * line is not ordinary if any other text of it would be kept.
 *
 * Its few functions are long and call little. V8 compiles each busy function anew on each thread, and for code in small
 * layers that takes longer than parsing 200 MB does.
 */
export class OrdinaryLines {
  readonly #digest: DigestWriter;
  /** That of the last reply which was taken. */
  #label: CallLabel | null = null;
  /** The last usual timestamp up to its minutes, and the time of that. */
  #hour = 'none';
  #hourTime: number | null = null;

  constructor(digest: DigestWriter) {
    this.#digest = digest;
  }

  /** Takes `bytes[start..end)` if it is an ordinary line of a conversation whose start is known, and says whether it did. */
  add(bytes: Buffer, start: number, end: number, session: LoggedSession): boolean {
    let entry: Loose;
    try {
      entry = JSON.parse(bytes.toString('latin1', start, end)) as Loose;
    } catch {
      return false;
    }
    if (typeof entry !== 'object' || entry === null) return false;
    if (end - start > 2 * MAX_NESTING && nestsPast(entry, MAX_NESTING)) return false;
    const { type, sessionId, uuid, timestamp, permissionMode: mode } = entry as Record<string, unknown>;
    const isOwn = sessionId === session.id || (sessionId === undefined && type === 'file-history-snapshot');
    if (!isOwn || typeof type !== 'string' || (entry.session_id ?? entry.written_at) !== undefined) return false;
    const { message } = entry;
    const id = typeof uuid === 'string' ? hashId(uuid) : NO_ID;
    if (id < 0 || (mode !== undefined && !this.#digest.permissionModes.has(mode as string))) return false;
    const time = typeof timestamp === 'string' ? this.#timeOf(timestamp) : null;
    if (type === 'assistant') {
      if (!message || !this.#addReply(entry, message, session, time)) return false;
    } else if (type === 'user') {
      const content = message?.content;
      if (content === undefined) return false;
      for (let index = 0; Array.isArray(content) && index < content.length; index++) {
        const block = content[index] as Loose;
        if (block?.is_error || block?.content?.error_code !== undefined) return false;
      }
    } else if (TELLING_TYPES.includes(type) || TELLING_SUBTYPES.includes(entry.subtype) || entry.data?.message) {
      return false;
    }
    this.#digest.addEntry(id, time);
    return true;
  }

  /** `Date.parse` is slow, and most entries are of the hour of the one before. */
  #timeOf(timestamp: string): number | null {
    if (!USUAL_TIME.test(timestamp)) return timeOf({ timestamp });
    if (!timestamp.startsWith(this.#hour)) {
      this.#hour = timestamp.slice(0, 14);
      this.#hourTime = timeOf({ timestamp: `${this.#hour}00:00Z` });
    }
    const minutes = 10 * timestamp.charCodeAt(14) + timestamp.charCodeAt(15) - 11 * ZERO;
    const seconds = 10 * timestamp.charCodeAt(17) + timestamp.charCodeAt(18) - 11 * ZERO;
    const rest = 100 * timestamp.charCodeAt(20) + 10 * timestamp.charCodeAt(21) + timestamp.charCodeAt(22) - 111 * ZERO;
    return this.#hourTime === null ? null : this.#hourTime + 60_000 * minutes + 1000 * seconds + rest;
  }

  /** An ordinary reply has the API's own id, one block and plain counts. */
  #addReply(
    entry: NonNullable<Loose>,
    message: NonNullable<Loose>,
    session: LoggedSession,
    time: number | null,
  ): boolean {
    const { id, model, stop_reason: stopReason, content } = message as Record<string, unknown>;
    const { usage } = message;
    const { agentId, requestRef, isSidechain } = entry as Record<string, unknown>;
    if (typeof id !== 'string' || !id.startsWith('msg_') || id.startsWith(SEEDED_ID_PREFIX)) return false;
    if (!usage || !isPlainlyBilled(usage) || !Array.isArray(content) || content.length !== 1) return false;
    if (entry.agent_id !== undefined || entry.parent_tool_use_id !== undefined) return false;

    const tokens = {
      inputTokens: countOf(usage.input_tokens),
      outputTokens: countOf(usage.output_tokens),
      cacheReadTokens: countOf(usage.cache_read_input_tokens ?? 0),
      cacheCreationTokens: countOf(usage.cache_creation_input_tokens ?? 0),
      cacheCreation1hTokens: countOf(usage.cache_creation?.ephemeral_1h_input_tokens ?? 0),
      reasoningTokens: countOf(usage.output_tokens_details?.thinking_tokens ?? 0),
      webSearches: countOf(usage.server_tool_use?.web_search_requests ?? 0),
    };
    const size = tokens.inputTokens + tokens.outputTokens + tokens.cacheReadTokens + tokens.cacheCreationTokens;
    if (!(size > 0) || Number.isNaN(tokens.cacheCreation1hTokens + tokens.reasoningTokens + tokens.webSearches))
      return false;

    const subagentId = agentId ?? (isSidechain === true ? UNKNOWN : null);
    let label = this.#label;
    if (label?.session !== session || label.model !== model || label.subagentId !== subagentId) {
      if (!isName(model) || model === '<synthetic>' || (subagentId !== null && !isName(subagentId))) return false;
      label = this.#digest.label(session, model, { subagentId });
      this.#label = label;
    }

    const messageId = hashId(id);
    const requestId = typeof requestRef === 'string' ? hashId(requestRef) : NO_ID;
    if (messageId < 0 || requestId < 0 || (requestRef !== undefined && requestId === NO_ID)) return false;
    const block = (content[0] ?? {}) as Record<string, unknown>;
    if (block.is_error !== undefined || block.content !== undefined) return false;
    if (block.type === 'tool_use') {
      const callId = typeof block.id === 'string' ? hashId(block.id) : NO_ID;
      if (callId < 0 || !isName(block.name)) return false;
      this.#digest.addToolCall({ id: callId, name: block.name, time }, session);
    } else if (block.type !== 'text' && block.type !== 'thinking') {
      return false;
    }
    const callId = requestId === NO_ID ? messageId : combineIds(requestId, messageId);
    this.#digest.addCall({ id: callId, label, time, isFinal: typeof stopReason === 'string', tokens, costUsd: null });
    return true;
  }
}

/** Whether a call has the standard prices, and no step but the reply itself. */
function isPlainlyBilled({ speed, service_tier: tier, iterations }: Record<string, unknown>): boolean {
  if ((speed ?? 'standard') !== 'standard' || (tier ?? 'standard') !== 'standard') return false;
  if (!Array.isArray(iterations) || iterations.length === 0) return true;
  return iterations.length === 1 && iterations[0]?.type === 'message';
}

/** NaN for what is not plainly a count. */
function countOf(value: unknown): number {
  return typeof value === 'number' && value >= 0 && value < Infinity ? value : Number.NaN;
}

function isName(value: unknown): value is string {
  return typeof value === 'string' && !NOT_ASCII.test(value);
}

function nestsPast(value: NonNullable<Loose>, depth: number): boolean {
  if (depth === 0) return true;
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) {
      const inner = value[index] as Loose;
      if (typeof inner === 'object' && inner !== null && nestsPast(inner, depth - 1)) return true;
    }
    return false;
  }
  for (const field in value) {
    const inner = value[field];
    if (typeof inner === 'object' && inner !== null && nestsPast(inner, depth - 1)) return true;
  }
  return false;
}
