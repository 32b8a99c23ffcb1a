import type { ModelCall } from '@activecli/events';
import { addTo, noSums, type Sums, tokensOf } from './sums.js';

/** The five-hour block that is under way. */
export interface CurrentBlock extends Sums {
  readonly startsAt: Date;
  readonly endsAt: Date;
  /** Since the block's first call. `null` if none of its calls has a price. */
  readonly costPerHourUsd: number | null;
  readonly tokensPerMinute: number;
}

export const HOUR_MS: number = 3600 * 1000;
const BLOCK_HOURS = 5;
/** Over a shorter time, one call would make a rate that says nothing. */
const LEAST_RATE_MS = 10 * 60 * 1000;

/** Gives each hour, in order, that of its block's start. A block begins in the hour of the first call outside one. */
export function blockFinder(): (hour: number) => number {
  let start = -Infinity;
  return (hour) => {
    if (hour >= start + BLOCK_HOURS) start = hour;
    return start;
  };
}

/** Finds the block that is under way, from calls in any order. */
export class BlockCounter {
  readonly #now: number;
  /** The hours since 1970 that have a call. */
  readonly #hours = new Set<number>();
  readonly #recent: { readonly time: number; readonly call: ModelCall; readonly costUsd: number | null }[] = [];

  constructor(now: number) {
    this.#now = now;
  }

  add(call: ModelCall, costUsd: number | null): void {
    const time = call.time?.getTime() ?? Number.NaN;
    // A log that is being written has calls from after this run began.
    if (!(time < this.#now + LEAST_RATE_MS)) return;
    this.#hours.add(Math.floor(time / HOUR_MS));
    if (time > this.#now - BLOCK_HOURS * HOUR_MS) this.#recent.push({ time, call, costUsd });
  }

  /** `null` if the last block has ended. */
  current(): CurrentBlock | null {
    const start =
      ([...this.#hours]
        .sort((a, b) => a - b)
        .map(blockFinder())
        .at(-1) ?? -Infinity) * HOUR_MS;
    const end = start + BLOCK_HOURS * HOUR_MS;
    if (end <= this.#now) return null;
    const sums = noSums();
    let first = this.#now - LEAST_RATE_MS;
    for (const { time, call, costUsd } of this.#recent.filter((each) => each.time >= start)) {
      addTo(sums, call.usage, costUsd);
      first = Math.min(first, time);
    }
    const hours = (this.#now - first) / HOUR_MS;
    const costPerHourUsd = sums.estimatedCostUsd === null ? null : sums.estimatedCostUsd / hours;
    const tokensPerMinute = tokensOf(sums.usage) / hours / 60;
    return { startsAt: new Date(start), endsAt: new Date(end), ...sums, costPerHourUsd, tokensPerMinute };
  }
}
