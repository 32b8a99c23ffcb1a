import { asObject, asString, isObject, type JsonObject } from '../../json.js';
import { countTokens } from '../../usage.js';
import { readTokenCounts } from './token-counts.js';

const ENTRY_TYPES: readonly unknown[] = [
  'response_item',
  'event_msg',
  'turn_context',
  'token_usage_record',
  'session_meta',
  'compacted',
];

/** Whether an entry is from a rollout, the file in which Codex stores a thread. */
export function isRolloutEntry({ type, payload }: JsonObject): boolean {
  return isObject(payload) && ENTRY_TYPES.includes(type);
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
  /** The same in a fork's copy of the call. */
  readonly id: string;
  readonly model: string | null;
  /** Codex's own token counts. */
  readonly counts: JsonObject;
}

/** Follows the thread, the turn and the model through rollouts, and finds each model call in them once. */
export class RolloutThreads {
  /** The `session_meta` of the file that is being read. */
  meta: JsonObject = {};
  turnId: string | null = null;
  /** Whether calls are recorded one by one, as they are in Codex 0.159 and later. */
  hasRecords = false;
  #model: string | null = null;
  /** The thread that this one was first forked from, or else this one. An older fork copies all its history. */
  #origin: unknown = null;
  /** The thread whose `session_meta` would be a copy, if it came next. */
  #copiedThread: unknown = null;
  #totalTokens = 0;
  /** The last call, while only one of its two reports has come. */
  #halfReported: { readonly by: unknown; readonly tokens: number } | null = null;

  /** Takes each entry, and gives the model call that it reports, if that is a new one. */
  read({ type, payload }: JsonObject): RolloutCall | null {
    const fields = asObject(payload);
    if (type === 'session_meta') this.#readMeta(fields);
    else this.#copiedThread = null;
    if (type === 'turn_context') this.#model = asString(fields.model) ?? this.#model;
    if (type === 'turn_context' || fields.type === 'task_started')
      this.turnId = asString(fields.turn_id) ?? this.turnId;
    if (type === 'token_usage_record') {
      this.hasRecords = true;
      const place = `${fields.response_id} ${asObject(fields.thread_token_usage).total_tokens}`;
      return this.#report(type, place, asString(fields.model), asObject(fields.usage));
    }
    if (fields.type !== 'token_count' || !isObject(fields.info)) return null;
    const { total_token_usage: total, last_token_usage: last } = fields.info;
    // A count is repeated, with a new time, until the next call moves the total.
    const totalTokens = countTokens([readTokenCounts(total)]);
    if (totalTokens === this.#totalTokens) return null;
    this.#totalTokens = totalTokens;
    return this.#report(type, String(totalTokens), null, asObject(last));
  }

  #readMeta(meta: JsonObject): void {
    const isCopy = meta.id === this.#copiedThread;
    this.#origin = meta.id;
    this.#copiedThread = meta.forked_from_id ?? null;
    if (isCopy) return;
    if (meta.id !== this.meta.id || 'history_mode' in meta) this.#totalTokens = 0;
    this.meta = meta;
    this.turnId = null;
    this.#halfReported = null;
  }

  /** A `token_usage_record` and a `token_count` tell of the same call. */
  #report(by: unknown, place: string, model: string | null, counts: JsonObject): RolloutCall | null {
    const tokens = countTokens([readTokenCounts(counts)]);
    const isSecondReport = this.#halfReported?.tokens === tokens && this.#halfReported.by !== by;
    this.#halfReported = isSecondReport ? null : { by, tokens };
    if (isSecondReport || tokens === 0) return null;
    return { id: `usage:${this.turnId ?? this.#origin}:${place}`, model: model ?? this.#model, counts };
  }
}
