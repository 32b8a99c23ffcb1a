import type { AbstractEvent, Decoder, Update } from '@activecli/events';
import { underHostName, updatesCarriedBy } from '@activecli/events/wire';
import type { Adapter } from '../adapter/adapter.js';
import { attempt } from '../adapter/faults.js';
import { ActiveCliError } from '../errors.js';

/** Gives the updates of a conversation's events, from the kit or from its adapter's decoder. */
export class EventDecoding {
  readonly #own: Decoder | undefined;
  readonly #warn: (error: ActiveCliError) => void;
  /** The adapter's name, until the host has been told that it gives no updates. */
  #undecodedAgent: string | null;

  /** @param warn - Told of what the adapter's decoder throws. That costs the updates of one event, and not the turn. */
  constructor(adapter: Adapter, warn: (error: ActiveCliError) => void) {
    this.#own = attempt(() => adapter.createDecoder?.(), warn);
    this.#warn = warn;
    this.#undecodedAgent = adapter.createDecoder === undefined ? adapter.name : null;
  }

  decode(event: AbstractEvent): readonly Update[] {
    const updates = updatesCarriedBy(event) ?? attempt(() => this.#decode(event), this.#warn) ?? [];
    return updates.some(mayChange) ? updates.flatMap(withoutWhatSessionKnows).map(underHostName) : updates;
  }

  /** What was held back when a process ended. The session ends the tasks itself. */
  end(): readonly Update[] {
    const heldBack = attempt(() => this.#own?.end?.(), this.#warn) ?? [];
    return heldBack.filter((update) => update.type !== 'task' && !isKnownToSession(update)).map(underHostName);
  }

  #decode(event: AbstractEvent): readonly Update[] {
    if (this.#undecodedAgent !== null && 'toolCalls' in event) {
      const message = `The updates lack the replies and calls of ${this.#undecodedAgent}. Its adapter must build its events with EventBuilder, or have createDecoder.`;
      this.#undecodedAgent = null;
      this.#warn(new ActiveCliError('unsupported', message));
    }
    return this.#own?.decode(event.raw) ?? [];
  }
}

function mayChange(update: Update): boolean {
  return isKnownToSession(update) || underHostName(update) !== update;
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
