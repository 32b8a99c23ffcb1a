import type { AbstractEvent, Decoder, Update } from '@activecli/events';
import { FoldedUpdates } from '@activecli/events/wire';
import { type Deferred, deferred, ignore } from '../deferred.js';
import { ActiveCliError } from '../errors.js';

/** How much of a turn is kept as it came, for a loop that starts late. Past that, only its updates are, folded. */
const HISTORY_BYTES = 1024 * 1024;
/** How far a loop may lag before the CLI is made to wait. With more, events live long enough to swell the old heap. */
const LAG_BYTES = 512 * 1024;

type Entry = AbstractEvent | Update;

interface Batch {
  readonly entries: Entry[];
  bytes: number;
}

interface Reader {
  unread: Batch;
  wake: Deferred<void> | null;
}

/** Carries a turn's events and updates to any number of `for await` loops, in bounded memory. */
export class EventFeed {
  /** Told when a loop falls too far behind, and when all have caught up. */
  onCongestion: ((congested: boolean) => void) | null = null;
  /** Told each time a loop ends, for whatever reason. */
  onReaderLeft: (() => void) | null = null;
  /** Told just before the events are let go, which is the last chance to decode them. */
  onOutgrown: (() => void) | null = null;
  readonly #outcome: () => Promise<unknown>;
  readonly #readers = new Set<Reader>();
  #history: Batch | null = { entries: [], bytes: 0 };
  /** Takes the place of the history. */
  #folded: FoldedUpdates | null = null;
  #congested = false;
  #ended = false;

  /** @param outcome - Rejects if the turn failed. Called by each loop that reaches the end. */
  constructor(outcome: () => Promise<unknown>) {
    this.#outcome = outcome;
  }

  get hasReaders(): boolean {
    return this.#readers.size > 0;
  }

  /** Whether the turn has become too long for a late loop to get any of it. */
  get isLost(): boolean {
    return this.#folded?.isLost === true;
  }

  push(entry: Entry, bytes: number): void {
    if (this.#history !== null && this.#history.bytes + bytes > HISTORY_BYTES) this.#fold();
    if (this.#history !== null) append(this.#history, entry, bytes);
    else if (isUpdate(entry)) this.#folded?.add(entry);
    if (this.#readers.size === 0) return;
    for (const reader of this.#readers) {
      if (append(reader.unread, entry, bytes) > LAG_BYTES) this.#setCongested(true);
      wake(reader);
    }
  }

  end(): void {
    this.#ended = true;
    this.#setCongested(false);
    this.onCongestion = null;
    this.onOutgrown = null;
    for (const reader of this.#readers) wake(reader);
  }

  /** Adds the updates of each event so far, for a turn that began before anybody asked for updates. */
  decodeHistory(decoder: Decoder<AbstractEvent>): void {
    if (this.#history === null) return;
    const entries = this.#history.entries.flatMap((entry) =>
      isEvent(entry) ? [entry, ...decoder.decode(entry)] : entry,
    );
    this.#history = { entries, bytes: this.#history.bytes };
  }

  /** The turn's updates so far; `null` if they were too many to keep. */
  get pastUpdates(): Update[] | null {
    return this.#history?.entries.filter(isUpdate) ?? this.#folded?.list() ?? null;
  }

  /** Throws at the end if the turn failed. */
  events(): AsyncIterableIterator<AbstractEvent> {
    return this.#iterate(isEvent, () => this.#history?.entries.filter(isEvent) ?? null, this.#outcome);
  }

  /** The last update tells of a failure, so none is thrown. */
  updates(): AsyncIterableIterator<Update> {
    return this.#iterate(
      isUpdate,
      () => this.pastUpdates,
      () => this.#outcome().catch(ignore),
    );
  }

  #fold(): void {
    this.onOutgrown?.();
    this.#folded = new FoldedUpdates(this.pastUpdates ?? []);
    this.#history = null;
  }

  async *#iterate<T extends Entry>(
    isWanted: (entry: Entry) => entry is T,
    past: () => T[] | null,
    atEnd: () => unknown,
  ): AsyncGenerator<T> {
    const entries = past();
    if (entries === null) {
      const message = 'The start of this long turn is gone. Start the loop right after send(), or use a listener.';
      throw new ActiveCliError('events_missed', message);
    }
    const reader: Reader = { unread: { entries, bytes: 0 }, wake: null };
    this.#readers.add(reader);
    try {
      while (reader.unread.entries.length > 0 || !this.#ended) {
        const { entries } = reader.unread;
        reader.unread = { entries: [], bytes: 0 };
        this.#relieve();
        for (const entry of entries) if (isWanted(entry)) yield entry;
        if (reader.unread.entries.length > 0 || this.#ended) continue;
        reader.wake = deferred();
        await reader.wake.promise;
      }
      await atEnd();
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

/** An adapter may bring its own copy of the event classes, so `instanceof` would not do. */
function isEvent(entry: Entry): entry is AbstractEvent {
  return 'raw' in entry;
}

function isUpdate(entry: Entry): entry is Update {
  return !isEvent(entry);
}

function append(batch: Batch, entry: Entry, bytes: number): number {
  batch.entries.push(entry);
  batch.bytes += bytes;
  return batch.bytes;
}

function wake(reader: Reader): void {
  reader.wake?.resolve();
  reader.wake = null;
}
