import { deferred } from '../deferred.js';

/** Decides when the CLI's output is paused for a slow `for await`. */
export class Backpressure {
  readonly #setPaused: (paused: boolean) => void;
  #congestion = deferred();
  #isCongested = false;
  #exemptions = 0;

  constructor(setPaused: (paused: boolean) => void) {
    this.#setPaused = setPaused;
  }

  /** Resolves once a loop is holding the output up. */
  get congested(): Promise<void> {
    return this.#congestion.promise;
  }

  setCongested(congested: boolean): void {
    this.#isCongested = congested;
    if (congested) this.#congestion.resolve();
    else this.#congestion = deferred();
    this.#apply();
  }

  /** Reads on until a reply has come, since the loop that is behind may itself be waiting for that reply. */
  async readingOn<T>(work: () => Promise<T>): Promise<T> {
    this.#exemptions++;
    this.#apply();
    try {
      return await work();
    } finally {
      this.#exemptions--;
      this.#apply();
    }
  }

  #apply(): void {
    this.#setPaused(this.#isCongested && this.#exemptions === 0);
  }
}
