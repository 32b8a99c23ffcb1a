import type { Spending } from './spending.js';

/** The cost that the CLIs reported, and what the logs leave out. */
export interface ReportedTotals {
  /** Whether more tokens may have been used: a count is not final, a call is not recorded, or entries are lost. */
  readonly isLowerBound: boolean;
  /** What the CLI reported, in US dollars, or `null` if it reported none. */
  readonly costUsd: number | null;
  /** Whether `costUsd` leaves out part of the log. */
  readonly isCostLowerBound: boolean;
}

/** Sums the cost that each conversation reported, and notes whether any lacks tokens or a cost. */
export class ReportedCounter {
  #lacksTokens = false;
  #lacksCost = false;
  #costUsd: number | null = null;

  /** Takes one conversation. */
  add({ calls, isLowerBound, costUsd, isCostLowerBound }: Spending): void {
    this.#lacksTokens ||= isLowerBound || calls.some(({ isFinal }) => !isFinal);
    this.#lacksCost ||= isCostLowerBound || (costUsd === null && calls.length > 0);
    if (costUsd !== null) this.#costUsd = (this.#costUsd ?? 0) + costUsd;
  }

  /** The sums so far. With entries lost, both are lower bounds. */
  totals(hasLostEntries: boolean): ReportedTotals {
    const costUsd = this.#costUsd;
    const isCostLowerBound = costUsd !== null && (hasLostEntries || this.#lacksCost);
    return { isLowerBound: hasLostEntries || this.#lacksTokens, costUsd, isCostLowerBound };
  }
}
