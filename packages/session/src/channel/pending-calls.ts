import { deferred } from '../deferred.js';
import { ActiveCliError, asActiveCliError } from '../errors.js';
import type { CliClock } from './cli-clock.js';

const INPUT_PROBE_MS = 1000;

/** Everything that waits on one process. None of it outlasts the process. */
export class PendingCalls {
  readonly #agent: string;
  readonly #clock: CliClock;
  readonly #timeoutMs: number;
  readonly #probeInput: () => void;
  readonly #rejecters = new Set<(error: ActiveCliError) => void>();
  #failure: ActiveCliError | null = null;

  /** @param probeInput - Notices a CLI that has closed its input, which otherwise takes a write that may never come. */
  constructor(agent: string, clock: CliClock, timeoutMs: number, probeInput: () => void) {
    this.#agent = agent;
    this.#clock = clock;
    this.#timeoutMs = timeoutMs;
    this.#probeInput = probeInput;
  }

  /** Why the process is of no more use, once it is. */
  get failure(): ActiveCliError | null {
    return this.#failure;
  }

  get hasAny(): boolean {
    return this.#rejecters.size > 0;
  }

  failAll(error: ActiveCliError): void {
    this.#failure = error;
    // A reply on the process's last line is already settling, and must win.
    setImmediate(() => {
      for (const reject of this.#rejecters) reject(error);
    });
  }

  /** Starts the work at once, and settles as it does unless the process ends first. */
  async whileAlive<T>(work: () => Promise<T>): Promise<T> {
    if (this.#failure !== null) throw this.#failure;
    const { promise, resolve, reject } = deferred<T>();
    const probe = setInterval(this.#probeInput, INPUT_PROBE_MS);
    this.#rejecters.add(reject);
    try {
      Promise.resolve(work()).then(resolve, reject);
      return await promise;
    } catch (thrown) {
      throw asActiveCliError(thrown);
    } finally {
      clearInterval(probe);
      this.#rejecters.delete(reject);
    }
  }

  /**
   * Runs the work as `whileAlive` does, and rejects with `timeout` after the request timeout and any `extraMs`.
   * @param task - Such as "answer the handshake".
   */
  async inTime<T>(task: string, work: () => Promise<T>, extraMs: number = 0): Promise<T> {
    const due = this.#clock.now() + this.#timeoutMs + extraMs;
    const message = `${this.#agent} did not ${task} within ${this.#timeoutMs + extraMs} ms. If it is only slow, raise requestTimeoutMs.`;
    const timeout = deferred<never>();
    const onPassed = (): void => timeout.reject(new ActiveCliError('timeout', message));
    const cancel = this.#clock.deadline(() => due, onPassed);
    try {
      return await Promise.race([this.whileAlive(work), timeout.promise]);
    } finally {
      cancel();
    }
  }
}
