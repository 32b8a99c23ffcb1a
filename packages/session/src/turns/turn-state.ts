import { deferred, ignore } from '../deferred.js';
import type { ActiveCliError } from '../errors.js';
import type { PermissionMode } from '../modes/permission-mode.js';
import { EventFeed } from './event-feed.js';
import type { Prompt } from './prompt.js';
import { Turn, type TurnResult } from './turn.js';

export const INTERRUPTED: TurnResult = Object.freeze({
  status: 'interrupted',
  text: '',
  usage: null,
  costUsd: null,
  structuredOutput: undefined,
  result: null,
});

/** The working side of a {@link Turn}. It settles exactly once. */
export class TurnState {
  readonly prompt: Prompt;
  /** The mode that was chosen when the prompt was sent. */
  readonly mode: PermissionMode | null;
  readonly turn: Turn = Turn.of(this);
  readonly feed: EventFeed = new EventFeed(() => this.observe());
  /** Whether the prompt must not run beside work that earlier turns left running. */
  stopsBackgroundTasks = false;
  /** Set once the prompt is written, from when only the process can end the turn. */
  interruptProcess: (() => Promise<void>) | null = null;
  readonly #outcome = deferred<TurnResult>();
  readonly #reportUnobserved: (error: ActiveCliError) => void;
  #isSettled = false;
  #isObserved = false;

  constructor(prompt: Prompt, mode: PermissionMode | null, reportUnobserved: (error: ActiveCliError) => void) {
    this.prompt = prompt;
    this.mode = mode;
    this.#reportUnobserved = reportUnobserved;
  }

  get isSettled(): boolean {
    return this.#isSettled;
  }

  /** Resolves either way, and does not count as somebody waiting for the turn. */
  get settled(): Promise<void> {
    return this.#outcome.promise.then(ignore, ignore);
  }

  observe(): Promise<TurnResult> {
    this.#isObserved = true;
    return this.#outcome.promise;
  }

  async interrupt(): Promise<void> {
    if (this.interruptProcess === null) this.resolve(INTERRUPTED);
    else await this.interruptProcess();
  }

  resolve(result: TurnResult): void {
    if (this.#settle()) this.#outcome.resolve(result);
  }

  reject(error: ActiveCliError): void {
    if (!this.#settle()) return;
    this.#outcome.reject(error);
    const reportIfUnobserved = (): void => {
      if (this.#isObserved || this.feed.hasReaders) return;
      this.#isObserved = true;
      this.#reportUnobserved(error);
    };
    // The delay lets an `await` that follows `send`, or follows a loop, attach first.
    this.feed.onReaderLeft = (): void => void setImmediate(reportIfUnobserved);
    setImmediate(reportIfUnobserved);
  }

  #settle(): boolean {
    if (this.#isSettled) return false;
    this.#isSettled = true;
    this.interruptProcess = null;
    this.feed.end();
    return true;
  }
}
