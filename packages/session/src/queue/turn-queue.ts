import { ignore } from '../deferred.js';
import { asActiveCliError } from '../errors.js';
import type { PermissionMode } from '../modes/permission-mode.js';
import type { Turn, TurnResult } from '../turns/turn.js';
import { INTERRUPTED } from '../turns/turn-result.js';
import type { TurnState } from './turn-state.js';

/** Runs one prompt at a time. A CLI would merge prompts that arrive together, and give them one result. */
export class TurnQueue {
  readonly #run: (state: TurnState) => Promise<TurnResult>;
  readonly #onChange: () => void;
  /** Steered text, which comes before the prompts that wait. */
  readonly #first = new Set<TurnState>();
  readonly #waiting = new Set<TurnState>();
  #latest: TurnState | null = null;
  #isDraining = false;
  /** No turn starts until each of these has settled. */
  readonly #holds = new Set<Promise<unknown>>();

  /**
   * @param run - Must not write the prompt of a turn that has settled in the meantime.
   * @param onChange - Called when a turn is added or settles.
   */
  constructor(run: (state: TurnState) => Promise<TurnResult>, onChange: () => void = ignore) {
    this.#run = run;
    this.#onChange = onChange;
  }

  /** The turn that has left the queue and not yet ended. */
  get running(): TurnState | null {
    return this.#latest?.isSettled === false ? this.#latest : null;
  }

  /** The turns that have not left the queue. */
  get waiting(): TurnState[] {
    return [...this.#first, ...this.#waiting];
  }

  get isBusy(): boolean {
    return this.running !== null || this.#first.size + this.#waiting.size > 0;
  }

  add(state: TurnState, { signal, isFirst }: { signal?: AbortSignal | undefined; isFirst?: boolean } = {}): Turn {
    const list = isFirst ? this.#first : this.#waiting;
    list.add(state);
    state.onSettled = (): void => {
      list.delete(state);
      this.#onChange();
    };
    if (signal !== undefined) interruptOnAbort(state, signal);
    void this.#drain();
    this.#onChange();
    return state.turn;
  }

  /** Keeps further turns from starting until the work has settled. */
  holdDuring(work: Promise<unknown>): void {
    const hold: Promise<unknown> = work.catch(ignore).then(() => this.#holds.delete(hold));
    this.#holds.add(hold);
  }

  /** Resolves once the holds so far have ended. */
  released(): Promise<unknown> {
    return Promise.all(this.#holds);
  }

  limitModes(limit: PermissionMode): void {
    for (const state of this.#unsettled()) state.limitMode(limit);
  }

  /** Ends the turn that is running, or next to run. */
  async interrupt(): Promise<void> {
    await (this.running ?? this.#next())?.interrupt();
  }

  /** Ends every turn whose prompt is not yet written. Resolves when the running one has ended too. */
  async abandon(): Promise<void> {
    const { running } = this;
    for (const state of this.#unsettled()) if (state.interruptProcess === null) state.settle(INTERRUPTED);
    await running?.settled;
  }

  #unsettled(): TurnState[] {
    return [...(this.running === null ? [] : [this.running]), ...this.waiting];
  }

  #next(): TurnState | undefined {
    const [next] = this.#first.size > 0 ? this.#first : this.#waiting;
    return next;
  }

  async #drain(): Promise<void> {
    if (this.#isDraining) return;
    this.#isDraining = true;
    for (let state = this.#next(); state !== undefined; state = this.#next()) {
      if (this.#holds.size > 0) await this.released();
      else await this.#runToEnd(state);
    }
    this.#isDraining = false;
  }

  async #runToEnd(state: TurnState): Promise<void> {
    this.#first.delete(state);
    this.#waiting.delete(state);
    this.#latest = state;
    try {
      state.begin();
      state.settle(await this.#run(state));
    } catch (error) {
      state.settle(asActiveCliError(error));
    }
    this.#latest = null;
  }
}

function interruptOnAbort(state: TurnState, signal: AbortSignal): void {
  const interrupt = (): void => void state.interrupt();
  if (signal.aborted) interrupt();
  signal.addEventListener('abort', interrupt);
  void state.settled.then(() => signal.removeEventListener('abort', interrupt));
}
