import type { AbstractEvent, Decoder, Update } from '@activecli/events';
import { EventDecoder } from '@activecli/events/wire';
import type { Adapter } from '../adapter.js';
import { updatesCarriedBy } from '../kit/carried-updates.js';

/** Gives the updates of a conversation's events, however its adapter provides them. */
export class EventDecoding {
  readonly #own: Decoder | undefined;
  readonly #fromGetters = new EventDecoder(crypto.randomUUID());

  constructor(adapter: Adapter) {
    this.#own = adapter.createDecoder?.();
  }

  decode(event: AbstractEvent): readonly Update[] {
    const updates = updatesCarriedBy(event) ?? this.#own?.decode(event.raw) ?? this.#fromGetters.decode(event);
    return updates.some(isKnownToSession) ? updates.flatMap(withoutWhatSessionKnows) : updates;
  }

  /** What was held back when a process ended. The session ends the tasks itself. */
  end(): readonly Update[] {
    return (this.#own?.end?.() ?? []).filter((update) => update.type !== 'task' && !isKnownToSession(update));
  }
}

/** The session reports these itself, for every adapter, and also where the CLI says nothing. */
function isKnownToSession(update: Update): boolean {
  const { type } = update;
  return (
    type === 'prompt' || type === 'mode' || type === 'turn_end' || (type === 'tool_call' && update.status === 'asking')
  );
}

/** A request can show more of a call than was known, such as a plan's text, so only its status is dropped. */
function withoutWhatSessionKnows(update: Update): Update[] {
  if (!isKnownToSession(update)) return [update];
  if (update.type !== 'tool_call') return [];
  const { status: _, ...call } = update;
  return [call];
}
