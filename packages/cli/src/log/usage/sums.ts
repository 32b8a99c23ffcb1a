import type { Usage } from '@activecli/events';

/** The sums of some model calls. */
export interface Sums {
  readonly usage: { -readonly [Kind in keyof Usage]: number };
  /** `null` if none of the calls has a price. */
  estimatedCostUsd: number | null;
  /** Whether any of the calls has no price. */
  isEstimatePartial: boolean;
}

/** The sums of no call. */
export function noSums(): Sums {
  const usage = { inputTokens: 0, outputTokens: 0, cacheReadTokens: 0, cacheCreationTokens: 0 };
  return { usage, estimatedCostUsd: null, isEstimatePartial: false };
}

/** Adds tokens and their cost, which is `null` if they have no price. */
export function addTo(sums: Sums, usage: Usage, costUsd: number | null, isPartial: boolean = costUsd === null): void {
  sums.usage.inputTokens += usage.inputTokens;
  sums.usage.outputTokens += usage.outputTokens;
  sums.usage.cacheReadTokens += usage.cacheReadTokens;
  sums.usage.cacheCreationTokens += usage.cacheCreationTokens;
  if (costUsd !== null) sums.estimatedCostUsd = (sums.estimatedCostUsd ?? 0) + costUsd;
  sums.isEstimatePartial ||= isPartial;
}

/** The four counts, in the order of the columns. */
export function countsOf(usage: Usage): number[] {
  return [usage.inputTokens, usage.outputTokens, usage.cacheReadTokens, usage.cacheCreationTokens];
}

/** The tokens of every kind. */
export function tokensOf(usage: Usage): number {
  return countsOf(usage).reduce((sum, count) => sum + count);
}
