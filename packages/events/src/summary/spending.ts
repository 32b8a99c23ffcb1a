import type { AbstractEvent } from '../events/abstract-event.js';
import type { Usage } from '../usage.js';

/** Stands for a model, session or day that the log does not name. */
export const UNKNOWN = 'unknown';

/** Tokens that one model used at one time. */
export interface Charge {
  readonly model: string;
  readonly time: Date | null;
  readonly usage: Usage;
}

/** What one session used, by the account of one dialect. */
export interface Spending {
  readonly charges: readonly Charge[];
  readonly isLowerBound: boolean;
  readonly costUsd: number | null;
  readonly isCostLowerBound: boolean;
}

/** Whether an entry comes from the CLI's output rather than from a transcript. */
export function isFromStream({ raw }: AbstractEvent): boolean {
  return raw.sessionId === undefined && (raw.session_id !== undefined || raw.parent_tool_use_id !== undefined);
}

/** The map's value for a key, made on first use. */
export function entryOf<Key, Value>(map: Map<Key, Value>, key: Key, create: () => Value): Value {
  let value = map.get(key);
  if (value === undefined) {
    value = create();
    map.set(key, value);
  }
  return value;
}
