import type { AbstractEvent } from '@activecli/events';
import { type Deferred, deferred } from '../deferred.js';
import { ActiveCliError } from '../errors.js';

/** How much of a turn is kept for a loop that starts late. */
const HISTORY_BYTES = 1024 * 1024;
/** How far a loop may lag before the CLI is made to wait. With more, events live long enough to swell the old heap. */
const LAG_BYTES = 512 * 1024;

interface Batch {
  readonly events: AbstractEvent[];
  bytes: number;
}

interface Reader {
  unread: Batch;
  wake: Deferred<void> | null;
}

/** Carries a turn's events to any number of `for await` loops, in bounded memory. */
export class EventFeed {
  /** Told when a loop falls too far behind, and when all have caught up. */
  onCongestion: ((congested: boolean) => void) | null = null;
  /** Told each time a loop ends, for whatever reason. */
  onReaderLeft: (() => void) | null = null;
  readonly #outcome: () => Promise<unknown>;
  readonly #readers = new Set<Reader>();
  #history: Batch | null = { events: [], bytes: 0 };
  #congested = false;
  #ended = false;

  /** @param outcome - Rejects if the turn failed. Called by each loop that reaches the end. */
  constructor(outcome: () => Promise<unknown>) {
    this.#outcome = outcome;
  }

  get hasReaders(): boolean {
    return this.#readers.size > 0;
  }

  push(event: AbstractEvent, bytes: number): void {
    if (this.#history !== null && append(this.#history, event, bytes) > HISTORY_BYTES) this.#history = null;
    if (this.#readers.size === 0) return;
    for (const reader of this.#readers) {
      if (append(reader.unread, event, bytes) > LAG_BYTES) this.#setCongested(true);
      wake(reader);
    }
  }

  end(): void {
    this.#ended = true;
    this.#setCongested(false);
    this.onCongestion = null;
    for (const reader of this.#readers) wake(reader);
  }

  async *iterate(): AsyncIterableIterator<AbstractEvent> {
    if (this.#history === null) {
      const message = 'The first events of this turn are gone. Start the loop right after send(), or use subscribe().';
      throw new ActiveCliError('events_missed', message);
    }
    const reader: Reader = { unread: { events: [...this.#history.events], bytes: this.#history.bytes }, wake: null };
    this.#readers.add(reader);
    try {
      while (reader.unread.events.length > 0 || !this.#ended) {
        const { events } = reader.unread;
        reader.unread = { events: [], bytes: 0 };
        this.#relieve();
        for (const event of events) yield event;
        if (reader.unread.events.length > 0 || this.#ended) continue;
        reader.wake = deferred();
        await reader.wake.promise;
      }
      await this.#outcome();
    } finally {
      this.#readers.delete(reader);
      this.#relieve();
      this.onReaderLeft?.();
    }
  }

  #relieve(): void {
    if (this.#congested && [...this.#readers].every(({ unread }) => unread.bytes <= LAG_BYTES)) {
      this.#setCongested(false);
    }
  }

  #setCongested(congested: boolean): void {
    if (congested === this.#congested) return;
    this.#congested = congested;
    this.onCongestion?.(congested);
  }
}

function append(batch: Batch, event: AbstractEvent, bytes: number): number {
  batch.events.push(event);
  batch.bytes += bytes;
  return batch.bytes;
}

function wake(reader: Reader): void {
  reader.wake?.resolve();
  reader.wake = null;
}
