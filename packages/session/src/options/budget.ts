import { optionRules } from '@activecli/events/wire';
import { checkOptions } from '../check-options.js';
import { invalidOption } from '../errors.js';
import type { Unsubscribe } from '../listeners.js';

/** What carries a {@link Budget} over a restart of its host. */
export interface BudgetOptions {
  /** What was spent before, in US dollars. Default: 0. */
  readonly spentUsd?: number | undefined;
  /** Gets each charge, in US dollars, once `spentUsd` has it. What it throws goes to the conversation's `onError`. */
  readonly onCharge?: ((usd: number) => unknown) | undefined;
}

/** A limit on what model calls may cost. Any number of conversations can share one. */
export class Budget {
  /** The limit, in US dollars. */
  readonly limitUsd: number;
  readonly #watchers = new Set<() => void>();
  readonly #onCharge: BudgetOptions['onCharge'];
  #spentUsd: number;

  /** @throws `invalid_option` unless the limit is a finite number above 0. */
  constructor(limitUsd: number, options: BudgetOptions = {}) {
    if (!Number.isFinite(limitUsd) || limitUsd <= 0) {
      throw invalidOption('A budget must be a number of US dollars above 0, as in new Budget(5).');
    }
    checkOptions('Budget', options, {
      spentUsd: ['a number of US dollars, from 0', (value) => Number.isFinite(value) && Number(value) >= 0],
      onCharge: optionRules.function,
    });
    this.limitUsd = limitUsd;
    this.#spentUsd = options.spentUsd ?? 0;
    this.#onCharge = options.onCharge;
  }

  /** What has been charged so far, in US dollars. A call is charged once it is over, so this can pass the limit. */
  get spentUsd(): number {
    return this.#spentUsd;
  }

  /** @internal It charges at once, and settles as `onCharge` does. */
  async charge(usd: number): Promise<void> {
    this.#spentUsd += usd;
    if (this.#spentUsd > this.limitUsd) for (const watcher of [...this.#watchers]) watcher();
    await this.#onCharge?.(usd);
  }

  /** @internal Calls the watcher after each charge that leaves the budget past its limit. */
  watch(watcher: () => void): Unsubscribe {
    this.#watchers.add(watcher);
    return () => void this.#watchers.delete(watcher);
  }
}
