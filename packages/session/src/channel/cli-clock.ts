import { MAX_TIMEOUT_MS } from '../options/spawn-options.js';

/** Cancels a deadline. */
export type Cancel = () => void;

/** A clock that stands still while the host is the one holding things up, so that its deadlines judge only the CLI. */
export class CliClock {
  #holds = 0;
  #heldSince = 0;
  #heldTotal = 0;

  now(): number {
    return (this.#holds > 0 ? this.#heldSince : performance.now()) - this.#heldTotal;
  }

  hold(): void {
    if (this.#holds++ === 0) this.#heldSince = performance.now();
  }

  release(): void {
    if (--this.#holds === 0) this.#heldTotal += performance.now() - this.#heldSince;
  }

  /** Calls back once the clock has passed `due()`, which may move later in the meantime. */
  deadline(due: () => number, onPassed: () => void): Cancel {
    let timer: NodeJS.Timeout | undefined;
    let isCancelled = false;
    const check = (): void => {
      if (isCancelled) return;
      const left = Math.min(due() - this.now(), MAX_TIMEOUT_MS);
      if (left <= 0) onPassed();
      // Checking after pending I/O lets a reply that waited behind a blocked event loop arrive first.
      else timer = setTimeout(() => setImmediate(check), this.#holds > 0 ? Math.max(left, 50) : left);
    };
    check();
    return (): void => {
      isCancelled = true;
      clearTimeout(timer);
    };
  }
}
