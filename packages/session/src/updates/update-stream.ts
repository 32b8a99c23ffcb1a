import type { AbstractEvent, Update } from '@activecli/events';
import type { Listeners, Unsubscribe } from '../listeners.js';
import type { EventFeed } from '../turns/event-feed.js';
import type { EventDecoding } from './event-decoding.js';

/** Gives a conversation's updates to listeners and to turns. It decodes no event until a host has asked for updates. */
export class UpdateStream {
  readonly #createDecoding: () => EventDecoding;
  readonly #listeners: Listeners<Update>;
  /** One for the whole conversation, since a to-do list or a task spans turns. */
  #decode: EventDecoding | null = null;
  /** The feed of the latest turn, while nobody has asked for updates. */
  #latestFeed: EventFeed | null = null;
  readonly #undecoded = new WeakSet<EventFeed>();

  constructor(createDecoding: () => EventDecoding, listeners: Listeners<Update>) {
    this.#createDecoding = createDecoding;
    this.#listeners = listeners;
  }

  subscribe(listener: (update: Update) => unknown): Unsubscribe {
    this.#startDecoding();
    return this.#listeners.add(listener);
  }

  /** A turn's updates from its start, whenever they are asked for. */
  iterate(feed: EventFeed): AsyncIterableIterator<Update> {
    this.#startDecoding();
    if (this.#undecoded.delete(feed)) feed.decodeHistory(this.#createDecoding());
    return feed.updates();
  }

  /** Called before the first event of a turn. */
  beginTurn(feed: EventFeed): void {
    if (this.#decode !== null) return;
    this.#latestFeed = feed;
    this.#undecoded.add(feed);
  }

  /** @param feed - That of the turn which the event belongs to, if any. */
  emitFrom(event: AbstractEvent, feed: EventFeed | undefined): void {
    if (this.#decode !== null) for (const update of this.#decode(event)) this.emit(update, feed);
  }

  emit(update: Update, feed?: EventFeed): void {
    feed?.push(update, 0);
    this.#listeners.emit(update);
  }

  #startDecoding(): void {
    if (this.#decode !== null) return;
    this.#decode = this.#createDecoding();
    if (this.#latestFeed !== null && this.#undecoded.delete(this.#latestFeed)) {
      this.#latestFeed.decodeHistory(this.#decode);
    }
    this.#latestFeed = null;
  }
}
