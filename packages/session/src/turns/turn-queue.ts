import { type ActiveCliError, asActiveCliError } from '../errors.js';
import type { PermissionMode } from '../modes/permission-mode.js';
import { type SendOptions, toPrompt } from './prompt.js';
import type { Turn, TurnResult } from './turn.js';
import { INTERRUPTED, TurnState } from './turn-state.js';

/** Runs one prompt at a time. A CLI would merge prompts that arrive together, and give them one result. */
export class TurnQueue {
  readonly #run: (state: TurnState) => Promise<TurnResult>;
  readonly #reportUnobserved: (error: ActiveCliError) => void;
  readonly #states: TurnState[] = [];

  /** @param run - Must not write the prompt of a turn that has settled in the meantime. */
  constructor(run: (state: TurnState) => Promise<TurnResult>, reportUnobserved: (error: ActiveCliError) => void) {
    this.#run = run;
    this.#reportUnobserved = reportUnobserved;
  }

  get isBusy(): boolean {
    return this.#states.some((state) => !state.isSettled);
  }

  add(text: string, options: SendOptions, mode: PermissionMode | null, stopsBackgroundTasks: boolean = false): Turn {
    const state = new TurnState(toPrompt(text, options), mode, this.#reportUnobserved);
    state.stopsBackgroundTasks = stopsBackgroundTasks;
    if (options.signal !== undefined) interruptOnAbort(state, options.signal);
    if (this.#states.push(state) === 1) void this.#drain();
    return state.turn;
  }

  /** Ends the turn that is running, or next to run. */
  async interrupt(): Promise<void> {
    await this.#states.find((state) => !state.isSettled)?.interrupt();
  }

  /** Ends every turn whose prompt is not yet written. Resolves when the running one has ended too. */
  async abandon(): Promise<void> {
    for (const state of this.#states) if (state.interruptProcess === null) state.resolve(INTERRUPTED);
    await Promise.all(this.#states.map((state) => state.settled));
  }

  async #drain(): Promise<void> {
    for (let state = this.#states[0]; state !== undefined; state = this.#states[0]) {
      try {
        state.resolve(await (state.isSettled ? INTERRUPTED : this.#run(state)));
      } catch (error) {
        state.reject(asActiveCliError(error));
      }
      this.#states.shift();
    }
  }
}

function interruptOnAbort(state: TurnState, signal: AbortSignal): void {
  const interrupt = (): void => void state.interrupt();
  if (signal.aborted) interrupt();
  signal.addEventListener('abort', interrupt);
  void state.settled.then(() => signal.removeEventListener('abort', interrupt));
}
