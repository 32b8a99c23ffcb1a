import type { Tier } from '../tier.js';
import { addUsage, type CallTokens, countTokens, NO_USAGE } from '../usage.js';
import type { ResultStep } from './digest.js';

/** A session's running totals, as one result reported them. */
export type RunningTotal = ResultStep & { readonly time: number | null };

/** The tokens that one model added to the running totals at one time. */
export interface Increase {
  readonly model: string;
  readonly time: number | null;
  readonly tokens: CallTokens;
  readonly tier?: Tier;
}

/** The tokens of all models in a running total. */
export function tokensOf(total: RunningTotal): number {
  return countTokens(total.byModel.values());
}

/**
 * What a session's running totals come to: the latest, less what it inherited as a fork.
 * The tokens are split into what each result added, so that each part has its day.
 */
export function sumRunningTotals(
  totals: readonly RunningTotal[],
  inherited: RunningTotal | undefined,
): { increases: Increase[]; costUsd: number | null } {
  const increases: Increase[] = [];
  let earlierCostUsd = -(inherited?.costUsd ?? 0);
  let previous = inherited;
  for (const total of totals) {
    // A total only falls when a new process counts from zero again, and what the old one spent stays spent.
    if (previous !== undefined && hasFallen(previous, total)) {
      earlierCostUsd += previous.costUsd ?? 0;
      previous = undefined;
    }
    increases.push(...increasesSince(previous, total));
    previous = total;
  }
  const latest = totals.findLast(({ costUsd }) => costUsd !== null)?.costUsd ?? null;
  return { increases, costUsd: latest === null ? null : earlierCostUsd + latest };
}

/** Only the turn's own usage has the finer figures. They go to the first model that used at least its tokens. */
function increasesSince(previous: RunningTotal | undefined, { byModel, time, turn, tier }: RunningTotal): Increase[] {
  const increases = [...byModel].map(([model, usage]): Increase => {
    return { model, time, tokens: addUsage(usage, previous?.byModel.get(model) ?? NO_USAGE, -1) };
  });
  if (turn === null) return increases;
  const main = increases.find(({ tokens }) => Object.values(addUsage(tokens, turn, -1)).every((rest) => rest >= 0));
  return increases.map((each) => (each === main ? { ...each, tier, tokens: { ...turn, ...each.tokens } } : each));
}

function hasFallen(previous: RunningTotal, total: RunningTotal): boolean {
  if (total.byModel.size === 0) return (total.costUsd ?? 0) < (previous.costUsd ?? 0);
  return tokensOf(total) < tokensOf(previous);
}
