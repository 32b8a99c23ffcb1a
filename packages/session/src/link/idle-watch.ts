import type { Cancel, CliClock } from './cli-clock.js';

/** Notices a CLI that says nothing although the host owes it nothing. */
export class IdleWatch {
  readonly #clock: CliClock;
  #lastActiveAt = 0;
  #debts = 0;

  constructor(clock: CliClock) {
    this.#clock = clock;
  }

  noteActivity(): void {
    this.#lastActiveAt = this.#clock.now();
  }

  /** Silence is expected until the work is done. */
  async excuse<T>(work: Promise<T>): Promise<T> {
    this.#debts++;
    try {
      return await work;
    } finally {
      this.#debts--;
      this.noteActivity();
    }
  }

  start(limitMs: number, onIdle: () => void): Cancel {
    this.noteActivity();
    return this.#clock.deadline(() => (this.#debts > 0 ? this.#clock.now() : this.#lastActiveAt) + limitMs, onIdle);
  }
}
