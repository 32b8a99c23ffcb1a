import type { AbstractEvent, NoticeUpdate, ToolStatus, Update } from '@activecli/events';
import { hasEnded, optionRules } from '@activecli/events/wire';
import type { Adapter } from '../adapter/adapter.js';
import { checkOptions } from '../check-options.js';
import type { ActiveCliError } from '../errors.js';
import { Listeners, type Unsubscribe } from '../listeners.js';
import type { EventFeed } from '../turns/event-feed.js';
import { EventDecoding } from './event-decoding.js';

/** What `onUpdate` takes beside the listener. */
export interface UpdateOptions {
  /**
   * `false` has no event decoded for this listener. It is then sure to get only what the session says itself: prompts,
   * modes, the ends of turns, and the notices of a start.
   */
  readonly decode?: boolean;
}

/** Gives a conversation's updates to listeners and to turns. It decodes no event until a host has asked for updates. */
export class UpdateStream {
  readonly #newDecoding: () => EventDecoding;
  readonly #listeners: Listeners<Update>;
  /** One for the whole conversation, since a to-do list or a task spans turns. */
  #decoding: EventDecoding | null = null;
  /** The feed of the latest turn, while nobody has asked for updates. */
  #latestFeed: EventFeed | null = null;
  readonly #undecoded = new WeakSet<EventFeed>();
  readonly #unfinishedCalls = new Map<string | null, ToolStatus>();
  /** The latest text that `noticeOnce` was given. */
  #standingNotice: string | null = null;
  /** The notices that listeners have had, and that the next turn is to show too. */
  readonly #forNextTurn: NoticeUpdate[] = [];

  constructor(adapter: Adapter, warn: (error: ActiveCliError) => void) {
    this.#newDecoding = (): EventDecoding => new EventDecoding(adapter, warn);
    this.#listeners = new Listeners(warn);
  }

  subscribe(listener: (update: Update) => unknown, options: UpdateOptions): Unsubscribe {
    checkOptions('onUpdate', options, { decode: optionRules.flag });
    if (options.decode !== false) this.#startDecoding();
    return this.#listeners.add(listener);
  }

  /** A turn's updates from its start, whenever they are asked for. */
  iterate(feed: EventFeed): AsyncIterableIterator<Update> {
    this.#startDecoding();
    if (this.#undecoded.delete(feed)) feed.decodeHistory(this.#newDecoding());
    return feed.updates();
  }

  /** The status of a tool call that the updates so far show as unfinished. */
  statusOf(toolCallId: string | null): ToolStatus | undefined {
    return this.#unfinishedCalls.get(toolCallId);
  }

  /** Called before the first event of a turn. */
  beginTurn(feed: EventFeed): void {
    if (this.#decoding !== null) return;
    this.#latestFeed = feed;
    this.#undecoded.add(feed);
  }

  /** @param feed - That of the turn which the event belongs to, if any. */
  emitFrom(event: AbstractEvent, feed: EventFeed | undefined): void {
    if (this.#decoding !== null) for (const update of this.#decoding.decode(event)) this.emit(update, feed);
  }

  /** Tells listeners something that each process finds anew, unless they have been told. */
  noticeOnce(text: string): void {
    if (text !== this.#standingNotice) this.noticeOfStart(text);
    this.#standingNotice = text;
  }

  /** Tells listeners of something that happened as a process started. */
  noticeOfStart(text: string): void {
    const update: NoticeUpdate = { type: 'notice', id: crypto.randomUUID(), kind: 'warning', text };
    this.#forNextTurn.push(update);
    this.emit(update);
  }

  /** Gives those notices to the next turn too, since a host may follow nothing but its turns. */
  repeatNoticesTo(feed: EventFeed): void {
    for (const update of this.#forNextTurn.splice(0)) feed.push(update, 0);
  }

  /** Called when a process has ended. */
  emitHeldBack(feed: EventFeed | undefined): void {
    for (const update of this.#decoding?.end() ?? []) this.emit(update, feed);
    this.#unfinishedCalls.clear();
  }

  emit(update: Update, feed?: EventFeed): void {
    if (update.type === 'tool_call' && update.status !== undefined && this.#decoding !== null) {
      if (hasEnded(update.status)) this.#unfinishedCalls.delete(update.id);
      else this.#unfinishedCalls.set(update.id, update.status);
    }
    feed?.push(update, 0);
    this.#listeners.emit(update);
  }

  #startDecoding(): void {
    if (this.#decoding !== null) return;
    this.#decoding = this.#newDecoding();
    if (this.#latestFeed !== null && this.#undecoded.delete(this.#latestFeed)) {
      this.#latestFeed.decodeHistory(this.#decoding);
    }
    this.#latestFeed = null;
  }
}
