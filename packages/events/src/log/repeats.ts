import { EventParser } from '../event-parser.js';
import type { AbstractEvent } from '../events/abstract-event.js';
import { asObject, isObject } from '../json.js';

/** Events from a log, from a live session or from an array. */
export type Events = AsyncIterable<AbstractEvent> | Iterable<AbstractEvent>;

/** Remembers entries, to tell the copies that a resume, a fork or a `progress` entry makes. */
export class SeenEntries {
  readonly #uuids = new Set<string>();

  /** Whether the entry is new. One that has no `uuid` always is. */
  add({ uuid }: AbstractEvent): boolean {
    if (uuid === null) return true;
    if (this.#uuids.has(uuid)) return false;
    this.#uuids.add(uuid);
    return true;
  }
}

/** The subagent's entry that a `progress` entry wraps, as it would stand in the subagent's own file. */
export function unwrapProgress(event: AbstractEvent): AbstractEvent | null {
  if (event.type !== 'progress') return null;
  const { message: entry, agentId } = asObject(event.raw.data);
  if (!isObject(entry) || !isObject(entry.message)) return null;
  const { sessionId, timestamp } = event.raw;
  return new EventParser().classify({ sessionId, timestamp, agentId, isSidechain: true, ...entry });
}
