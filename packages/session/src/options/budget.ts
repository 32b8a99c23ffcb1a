import { invalidOption } from '../errors.js';
import type { Unsubscribe } from '../listeners.js';

/** A limit on what model calls may cost. Any number of conversations can share one. */
export class Budget {
  /** The limit, in US dollars. */
  readonly limitUsd: number;
  readonly #watchers = new Set<() => void>();
  #spentUsd = 0;

  /** @throws `invalid_option` unless the limit is a finite number above 0. */
  constructor(limitUsd: number) {
    if (!Number.isFinite(limitUsd) || limitUsd <= 0) {
      throw invalidOption('A budget must be a number of US dollars above 0, as in new Budget(5).');
    }
    this.limitUsd = limitUsd;
  }

  /** What has been charged so far, in US dollars. A call is charged once it is over, so this can pass the limit. */
  get spentUsd(): number {
    return this.#spentUsd;
  }

  /** @internal */
  charge(usd: number): void {
    this.#spentUsd += usd;
    if (this.#spentUsd > this.limitUsd) for (const watcher of [...this.#watchers]) watcher();
  }

  /** @internal Calls the watcher after each charge that leaves the budget past its limit. */
  watch(watcher: () => void): Unsubscribe {
    this.#watchers.add(watcher);
    return () => void this.#watchers.delete(watcher);
  }
}
