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

/**
 * Gives a conversation's updates to listeners and to turns. Until a host has asked for updates, it decodes only a turn
 * that is too long to be kept as events.
 */
export class UpdateStream {
  readonly #newDecoding: () => EventDecoding;
  readonly #listeners: Listeners<Update>;
  readonly #warn: (error: ActiveCliError) => void;
  /** One for the whole conversation, since a to-do list or a task spans turns. */
  #decoding: EventDecoding | null = null;
  #isAskedFor = false;
  /** What went wrong in decoding before anybody had asked for updates. */
  #untoldFault: ActiveCliError | null = null;
  /** The feed of the latest turn, while nobody has asked for updates. */
  #latestFeed: EventFeed | null = null;
  readonly #undecoded = new WeakSet<EventFeed>();
  readonly #unfinishedCalls = new Map<string | null, ToolStatus>();
  /** The latest text that `noticeOnce` was given. */
  #standingNotice: string | null = null;
  /** The notices that listeners have had, and that the next turn is to show too. */
  readonly #forNextTurn: NoticeUpdate[] = [];

  constructor(adapter: Adapter, warn: (error: ActiveCliError) => void) {
    const onFault = (error: ActiveCliError): void => {
      if (this.#isAskedFor) warn(error);
      else this.#untoldFault ??= error;
    };
    this.#newDecoding = (): EventDecoding => new EventDecoding(adapter, onFault);
    this.#warn = warn;
    this.#listeners = new Listeners(warn);
  }

  subscribe(listener: (update: Update) => unknown, options: UpdateOptions): Unsubscribe {
    checkOptions('onUpdate', options, { decode: optionRules.flag });
    if (options.decode !== false) this.#askFor();
    return this.#listeners.add(listener);
  }

  /** A turn's updates from its start, whenever they are asked for. */
  iterate(feed: EventFeed): AsyncIterableIterator<Update> {
    this.#decodePastOf(feed);
    return feed.updates();
  }

  /** A turn's updates so far; `null` if they were too many to keep. */
  pastOf(feed: EventFeed): Update[] | null {
    this.#decodePastOf(feed);
    return feed.pastUpdates;
  }

  /** The status of a tool call that the updates so far show as unfinished. */
  statusOf(toolCallId: string | null): ToolStatus | undefined {
    return this.#unfinishedCalls.get(toolCallId);
  }

  /** Called before the first event of a turn. */
  beginTurn(feed: EventFeed): void {
    if (this.#isAskedFor) return;
    this.#decoding = null;
    this.#latestFeed = feed;
    this.#undecoded.add(feed);
    feed.onOutgrown = (): void => this.#startDecoding();
  }

  /** @param feed - That of the turn which the event belongs to, if any. */
  emitFrom(event: AbstractEvent, feed: EventFeed | undefined): void {
    if (this.#decoding === null) return;
    for (const update of this.#decoding.decode(event)) this.#emitDecoded(update, feed);
    if (!this.#isAskedFor && feed?.isLost) this.#decoding = null;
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
    for (const update of this.#decoding?.end() ?? []) this.#emitDecoded(update, feed);
    this.#unfinishedCalls.clear();
  }

  emit(update: Update, feed?: EventFeed): void {
    if (update.type === 'tool_call' && update.status !== undefined && this.#isAskedFor) {
      if (hasEnded(update.status)) this.#unfinishedCalls.delete(update.id);
      else this.#unfinishedCalls.set(update.id, update.status);
    }
    feed?.push(update, 0);
    this.#listeners.emit(update);
  }

  #emitDecoded(update: Update, feed: EventFeed | undefined): void {
    if (this.#isAskedFor) this.emit(update, feed);
    else feed?.push(update, 0);
  }

  #decodePastOf(feed: EventFeed): void {
    this.#askFor();
    if (this.#undecoded.delete(feed)) feed.decodeHistory(this.#newDecoding());
  }

  #askFor(): void {
    if (this.#isAskedFor) return;
    this.#isAskedFor = true;
    if (this.#untoldFault !== null) this.#warn(this.#untoldFault);
    this.#startDecoding();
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
