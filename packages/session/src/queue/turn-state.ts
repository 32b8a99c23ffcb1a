import type { ResultEvent, TurnEndUpdate } from '@activecli/events';
import type { Connection } from '../adapter/adapter.js';
import { type Deferred, deferred, ignore } from '../deferred.js';
import { ActiveCliError } from '../errors.js';
import { limitedMode } from '../modes/mode-state.js';
import type { PermissionMode } from '../modes/permission-mode.js';
import { EventFeed } from '../turns/event-feed.js';
import type { OutputSchema } from '../turns/output-schema.js';
import type { Prompt } from '../turns/prompt.js';
import { Turn, type TurnResult } from '../turns/turn.js';
import { INTERRUPTED, type TurnEnding } from '../turns/turn-result.js';
import { promptUpdate, turnEndUpdate } from '../updates/session-updates.js';
import type { Subscribers } from '../updates/subscribers.js';

/** What a host asked to be run. */
export interface TurnRequest {
  readonly prompt: Prompt;
  /** The mode that was chosen when the prompt was sent. */
  readonly mode: PermissionMode | null;
  readonly output?: OutputSchema | undefined;
  /** Whether the prompt must not run beside work that earlier turns left running. */
  readonly stopsBackgroundTasks?: boolean;
  readonly isCompaction?: boolean;
  /** Whether the host asked for `literal`, which then holds for steered text too. */
  readonly isLiteral?: boolean;
}

/** The working side of a {@link Turn}. It settles exactly once. */
export class TurnState {
  readonly request: TurnRequest;
  readonly prompt: Prompt;
  readonly feed: EventFeed = new EventFeed(() => this.#observe());
  readonly turn: Turn;
  /** The request's mode, or a tighter one that the host has since applied to queued work. */
  mode: PermissionMode | null;
  timesLimited = 0;
  /** Set once the prompt is written, from when only the process can end the turn. */
  interruptProcess: (() => Promise<void>) | null = null;
  /** How the turn ended, once it has. */
  ending: TurnEnding | null = null;
  /** The update that told of that. */
  end: TurnEndUpdate | null = null;
  /** Whether the prompt has gone to an agent. */
  wasWritten = false;
  /** Called as the turn settles, before anything that awaits it goes on. */
  onSettled: () => void = ignore;
  readonly #subscribers: Subscribers;
  readonly #outcome = deferred<TurnResult>();
  #connection: Deferred<Connection | null> | null = null;
  #writtenTo: Connection | null = null;
  #hasBegun = false;
  #isObserved = false;

  constructor(request: TurnRequest, subscribers: Subscribers) {
    this.request = request;
    this.prompt = request.prompt;
    this.mode = request.mode;
    this.#subscribers = subscribers;
    this.turn = Turn.of({
      promptId: request.prompt.id,
      outcome: () => this.#observe(),
      events: () => this.feed.events(),
      updates: () => subscribers.updates.iterate(this.feed),
    });
  }

  get isSettled(): boolean {
    return this.ending !== null;
  }

  /** Resolves either way, and does not count as somebody waiting for the turn. */
  get settled(): Promise<void> {
    return this.#outcome.promise.then(ignore, ignore);
  }

  /** Resolves with the connection once the prompt is written to it, or with `null` if the turn ends first. */
  whenWritten(): Promise<Connection | null> {
    if (this.isSettled || this.#writtenTo !== null) return Promise.resolve(this.#writtenTo);
    this.#connection ??= deferred();
    return this.#connection.promise;
  }

  limitMode(limit: PermissionMode): void {
    this.mode = limitedMode(this.request.mode, limit);
    this.timesLimited++;
  }

  /** Called when the turn leaves the queue. From then on it is part of the conversation's updates. */
  begin(): void {
    const { updates } = this.#subscribers;
    this.#hasBegun = true;
    updates.beginTurn(this.feed);
    if (!this.request.isCompaction) updates.emit(promptUpdate(this.prompt), this.feed);
  }

  /** @param prompt - The turn's own, or that behind a quoted history. */
  writeTo(connection: Connection, prompt: Prompt): Promise<ResultEvent | null> {
    this.#writtenTo = connection;
    this.wasWritten = true;
    this.#connection?.resolve(connection);
    return (this.request.isCompaction && connection.compact?.(prompt)) || connection.prompt(prompt);
  }

  async interrupt(): Promise<void> {
    if (this.interruptProcess === null) this.settle(INTERRUPTED);
    else await this.interruptProcess();
  }

  /** Ends as the turn that took this one's text did, whose failure is reported already. */
  settleLike(carrier: TurnState): void {
    this.#isObserved = true;
    this.settle(carrier.ending ?? INTERRUPTED);
  }

  settle(ending: TurnEnding): void {
    if (this.isSettled) return;
    this.ending = ending;
    this.interruptProcess = null;
    this.#writtenTo = null;
    this.#connection?.resolve(null);
    const update = turnEndUpdate(ending, this.request.isCompaction ? undefined : this.prompt.id);
    this.end = update;
    // A view would take the end of a turn that never began for the end of the running one.
    if (this.#hasBegun) this.#subscribers.updates.emit(update, this.feed);
    else this.feed.push(update, 0);
    this.feed.end();
    if (ending instanceof ActiveCliError) this.#reject(ending);
    else this.#outcome.resolve(ending);
    this.onSettled();
  }

  #observe(): Promise<TurnResult> {
    this.#isObserved = true;
    return this.#outcome.promise;
  }

  #reject(error: ActiveCliError): void {
    this.#outcome.reject(error);
    const reportIfUnobserved = (): void => {
      if (this.#isObserved || this.feed.hasReaders) return;
      this.#isObserved = true;
      this.#subscribers.warn(error);
    };
    // The delay lets an `await` that follows `send`, or follows a loop, attach first.
    this.feed.onReaderLeft = (): void => void setImmediate(reportIfUnobserved);
    setImmediate(reportIfUnobserved);
  }
}
