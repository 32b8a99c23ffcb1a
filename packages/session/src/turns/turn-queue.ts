import { type ActiveCliError, asActiveCliError } from '../errors.js';
import type { PermissionMode } from '../modes/permission-mode.js';
import { INTERRUPTED, Job } from './job.js';
import { type SendOptions, toPrompt } from './prompt.js';
import type { Turn, TurnResult } from './turn.js';

/** Runs one prompt at a time. A CLI would merge prompts that arrive together, and give them one result. */
export class TurnQueue {
  readonly #run: (job: Job) => Promise<TurnResult>;
  readonly #reportUnobserved: (error: ActiveCliError) => void;
  readonly #jobs: Job[] = [];

  /** @param run - Must not write the prompt of a job that has settled in the meantime. */
  constructor(run: (job: Job) => Promise<TurnResult>, reportUnobserved: (error: ActiveCliError) => void) {
    this.#run = run;
    this.#reportUnobserved = reportUnobserved;
  }

  get isBusy(): boolean {
    return this.#jobs.some((job) => !job.isSettled);
  }

  add(text: string, options: SendOptions, mode: PermissionMode | null, stopsBackgroundTasks: boolean = false): Turn {
    const job = new Job(toPrompt(text, options), mode, this.#reportUnobserved);
    job.stopsBackgroundTasks = stopsBackgroundTasks;
    if (options.signal !== undefined) interruptOnAbort(job, options.signal);
    if (this.#jobs.push(job) === 1) void this.#drain();
    return job.turn;
  }

  /** Ends the turn that is running, or next to run. */
  async interrupt(): Promise<void> {
    await this.#jobs.find((job) => !job.isSettled)?.interrupt();
  }

  /** Ends every turn whose prompt is not yet written. Resolves when the running one has ended too. */
  async abandon(): Promise<void> {
    for (const job of this.#jobs) if (job.interruptProcess === null) job.resolve(INTERRUPTED);
    await Promise.all(this.#jobs.map((job) => job.settled));
  }

  async #drain(): Promise<void> {
    for (let job = this.#jobs[0]; job !== undefined; job = this.#jobs[0]) {
      try {
        job.resolve(await (job.isSettled ? INTERRUPTED : this.#run(job)));
      } catch (error) {
        job.reject(asActiveCliError(error));
      }
      this.#jobs.shift();
    }
  }
}

function interruptOnAbort(job: Job, signal: AbortSignal): void {
  const interrupt = (): void => void job.interrupt();
  if (signal.aborted) interrupt();
  signal.addEventListener('abort', interrupt);
  void job.settled.then(() => signal.removeEventListener('abort', interrupt));
}
