import type { AbstractEvent, Update } from '@activecli/events';
import type { Adapter } from '../adapter.js';
import { updatesCarriedBy } from '../kit/carried-updates.js';

/** Gives the updates of each event of a conversation, in order. */
export type EventDecoding = (event: AbstractEvent) => readonly Update[];

export function createEventDecoding(adapter: Adapter): EventDecoding {
  const decoder = adapter.createDecoder?.();
  return (event) => {
    const updates = updatesCarriedBy(event) ?? decoder?.decode(event.raw) ?? [];
    return updates.some(isKnownToSession) ? updates.filter((update) => !isKnownToSession(update)) : updates;
  };
}

/** The session reports these itself, for every adapter, and also where the CLI says nothing. */
function isKnownToSession({ type }: Update): boolean {
  return type === 'prompt' || type === 'mode' || type === 'turn_end';
}
