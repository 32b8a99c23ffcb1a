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
  readonly #onGap: ((time: Date | null) => void) | undefined;
  #lacksTokens = false;
  #lacksCost = false;
  #costUsd: number | null = null;

  constructor(onGap: ((time: Date | null) => void) | undefined) {
    this.#onGap = onGap;
  }

  /** Takes one conversation. Its cost is reported for the whole of it, or else call by call. */
  add({ calls, isLowerBound, costUsd, isCostLowerBound }: Spending): void {
    if (isLowerBound) this.#addGap(lastTimeOf(calls));
    for (const call of calls) {
      if (!call.isFinal) this.#addGap(call.time);
      if (costUsd !== null) continue;
      if (typeof call.costUsd === 'number') this.#costUsd = (this.#costUsd ?? 0) + call.costUsd;
      else this.#lacksCost = true;
    }
    if (costUsd !== null) this.#costUsd = (this.#costUsd ?? 0) + costUsd;
    this.#lacksCost ||= isCostLowerBound;
  }

  /** Notes that entries are left out, of which nothing is known. Both sums are then lower bounds. */
  addLoss(): void {
    this.#addGap(null);
    this.#lacksCost = true;
  }

  /** The sums so far. */
  totals(): ReportedTotals {
    const costUsd = this.#costUsd;
    return { isLowerBound: this.#lacksTokens, costUsd, isCostLowerBound: costUsd !== null && this.#lacksCost };
  }

  #addGap(time: number | null): void {
    this.#lacksTokens = true;
    this.#onGap?.(time === null ? null : new Date(time));
  }
}

function lastTimeOf(calls: Spending['calls']): number | null {
  return calls.reduce<number | null>((last, { time }) => (time === null ? last : Math.max(time, last ?? time)), null);
}
