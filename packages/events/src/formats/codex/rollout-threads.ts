import { asObject, asString, isObject, type JsonObject } from '../../json.js';
import type { Tier } from '../../tier.js';
import { type CallTokens, countTokens, hasReadableCounts, readAmount } from '../../usage.js';
import { isEarlyRolloutEntry } from './early-rollout.js';
import { LOGGED_COUNTS, readCodexTier, readTokenCounts } from './token-counts.js';

const ENTRY_TYPES: readonly unknown[] = [
  'response_item',
  'event_msg',
  'turn_context',
  'token_usage_record',
  'session_meta',
  'compacted',
];

/** Whether an entry is from a rollout, the file in which Codex stores a thread. */
export function isRolloutEntry(entry: JsonObject): boolean {
  return isObject(entry.payload) ? ENTRY_TYPES.includes(entry.type) : isEarlyRolloutEntry(entry);
}

/** The thread whose subagent a `session_meta` describes, or `null` for a conversation of its own. */
export function parentThreadOf({ id, session_id, source, parent_thread_id }: JsonObject): string | null {
  const { subagent } = asObject(source);
  if (subagent === undefined) return null;
  const root = session_id === id ? null : asString(session_id);
  return root ?? asString(asObject(asObject(subagent).thread_spawn).parent_thread_id) ?? asString(parent_thread_id);
}

/** A model call in a rollout. */
export interface RolloutCall {
  /** The same in every copy of the call. */
  readonly id: string;
  readonly model: string | null;
  readonly tier: Tier;
  readonly tokens: CallTokens;
  /** Whether all its counts could be read. */
  readonly isWhole: boolean;
}

/** Follows the thread, the turn and the model through rollouts, and finds each model call in them once. */
export class RolloutThreads {
  /** The `session_meta` of the file that is being read. */
  meta: JsonObject = {};
  /** The directory in which that thread began. */
  cwd: string | null = null;
  turnId: string | null = null;
  /** Whether calls are recorded one by one, as they are in Codex 0.159 and later. */
  hasRecords = false;
  #model: string | null = null;
  #tier: Tier = null;
  #webSearches = 0;
  /** The thread that this one was first forked from, or else this one. An older fork copies all its history. */
  #origin: unknown = null;
  /** The thread whose `session_meta` would be a copy, if it came next. */
  #copiedThread: unknown = null;
  #totalTokens = 0;
  /** The last call, while only one of its two reports has come. */
  #halfReported: { readonly by: unknown; readonly tokens: number } | null = null;
  /** By a count of tokens, how many calls of this turn had it. */
  readonly #callsBySize = new Map<number, number>();

  /** Takes each entry, and gives the model call that it reports, if that is a new one. */
  read({ type, payload }: JsonObject): RolloutCall | null {
    const fields = asObject(payload);
    if (type === 'session_meta') this.#readMeta(fields);
    else this.#copiedThread = null;
    if (type === 'turn_context') this.#readSettings(fields);
    if (fields.type === 'thread_settings_applied') this.#readSettings(asObject(fields.thread_settings));
    if (type === 'turn_context' || fields.type === 'task_started')
      this.#setTurn(asString(fields.turn_id) ?? this.turnId);
    // Opening a page, or looking in one, is not billed.
    if (fields.type === 'web_search_call' && (asObject(fields.action).type ?? 'search') === 'search')
      this.#webSearches++;
    if (type === 'token_usage_record') {
      this.hasRecords = true;
      return this.#report(type, fields.thread_token_usage, asString(fields.model), asObject(fields.usage));
    }
    if (fields.type !== 'token_count' || !isObject(fields.info)) return null;
    const { total_token_usage: total, last_token_usage: last } = fields.info;
    // A count is repeated, with a new time, until the next call moves the total.
    const totalTokens = countTokens([readTokenCounts(total)]);
    if (totalTokens === this.#totalTokens) return null;
    this.#totalTokens = totalTokens;
    return this.#report(type, total, null, asObject(last));
  }

  #readMeta(meta: JsonObject): void {
    const isCopy = meta.id === this.#copiedThread;
    this.#origin = meta.id;
    this.#copiedThread = meta.forked_from_id ?? null;
    if (isCopy) return;
    if (meta.id !== this.meta.id || 'history_mode' in meta) this.#totalTokens = 0;
    if (meta.id !== this.meta.id) this.#tier = null;
    this.meta = meta;
    this.cwd = asString(meta.cwd);
    this.#setTurn(null);
    this.#halfReported = null;
  }

  #readSettings(settings: JsonObject): void {
    this.#model = asString(settings.model) ?? this.#model;
    this.cwd ??= asString(settings.cwd);
    // The settings are whole, so a tier that they leave out is the standard one. A turn's context need not name it.
    if ('service_tier' in settings || !('turn_id' in settings)) this.#tier = readCodexTier(settings.service_tier);
  }

  #setTurn(turnId: string | null): void {
    if (turnId !== this.turnId) this.#callsBySize.clear();
    this.turnId = turnId;
  }

  /** A `token_usage_record` and a `token_count` tell of the same call. */
  #report(by: unknown, total: unknown, model: string | null, counts: JsonObject): RolloutCall | null {
    const usage = readTokenCounts(counts);
    const size = countTokens([usage]);
    const isWhole = hasReadableCounts(counts, LOGGED_COUNTS);
    const isSecondReport = this.#halfReported?.tokens === size && this.#halfReported.by !== by;
    this.#halfReported = isSecondReport ? null : { by, tokens: size };
    if (isSecondReport || (size === 0 && isWhole)) return null;
    const reasoningTokens = readAmount(counts.reasoning_output_tokens) ?? 0;
    const tokens = { ...usage, reasoningTokens, webSearches: this.#webSearches };
    this.#webSearches = 0;
    return { id: this.#idOf(size, total), model: model ?? this.#model, tier: this.#tier, tokens, isWhole };
  }

  /** A copy may have only one of the two reports, so the id is made of what both give. */
  #idOf(size: number, total: unknown): string {
    if (this.turnId === null) return `usage:${this.#origin}:${countTokens([readTokenCounts(total)])}:${size}`;
    const earlier = this.#callsBySize.get(size) ?? 0;
    this.#callsBySize.set(size, earlier + 1);
    return `usage:${this.turnId}:${size}:${earlier}`;
  }
}
