import type { CallOrigin } from '../adapter/call-origin.js';
import type { Cancel, CliClock } from './cli-clock.js';

/** Notices a turn that says nothing although the host owes it nothing. What background tasks say does not count. */
export class IdleWatch {
  /** False for an agent that has no output to read, where each event stands for a chunk. */
  hasChunks = true;
  readonly #clock: CliClock;
  #lastActiveAt = 0;
  #pauses = 0;
  /** Who has spoken in the chunk of output that is being read. */
  #hasHeardTask = false;
  #hasHeardTurn = false;

  constructor(clock: CliClock) {
    this.#clock = clock;
  }

  /** Records where something in the present chunk of output comes from. */
  noteOrigin(origin: CallOrigin | undefined): void {
    if (origin?.inTask) this.#hasHeardTask = true;
    else this.#hasHeardTurn = true;
    if (!this.hasChunks) this.noteChunk();
  }

  /** A chunk of output has been read. It is a sign of life unless it came from tasks alone. */
  noteChunk(): void {
    if (this.#hasHeardTurn || !this.#hasHeardTask) this.#lastActiveAt = this.#clock.now();
    this.#hasHeardTask = false;
    this.#hasHeardTurn = false;
  }

  /** Expects silence until the work is done, unless the work is for a task. */
  async pauseDuring<T>(work: Promise<T>, origin?: CallOrigin): Promise<T> {
    if (origin?.inTask) {
      this.#hasHeardTask = true;
      return work;
    }
    this.#pauses++;
    try {
      return await work;
    } finally {
      this.#pauses--;
      this.#lastActiveAt = this.#clock.now();
    }
  }

  start(limitMs: number, onIdle: () => void): Cancel {
    this.#lastActiveAt = this.#clock.now();
    return this.#clock.deadline(() => (this.#pauses > 0 ? this.#clock.now() : this.#lastActiveAt) + limitMs, onIdle);
  }
}
