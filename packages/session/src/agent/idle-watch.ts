import type { Cancel, CliClock } from './cli-clock.js';

/** Notices a CLI that says nothing although the host owes it nothing. */
export class IdleWatch {
  readonly #clock: CliClock;
  #lastActiveAt = 0;
  #pauses = 0;

  constructor(clock: CliClock) {
    this.#clock = clock;
  }

  noteActivity(): void {
    this.#lastActiveAt = this.#clock.now();
  }

  /** Silence is expected until the work is done. */
  async pauseDuring<T>(work: Promise<T>): Promise<T> {
    this.#pauses++;
    try {
      return await work;
    } finally {
      this.#pauses--;
      this.noteActivity();
    }
  }

  start(limitMs: number, onIdle: () => void): Cancel {
    this.noteActivity();
    return this.#clock.deadline(() => (this.#pauses > 0 ? this.#clock.now() : this.#lastActiveAt) + limitMs, onIdle);
  }
}
