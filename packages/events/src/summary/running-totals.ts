import { addUsage, countTokens, NO_USAGE, type Usage } from '../usage.js';
import type { Charge } from './spending.js';

/** A session's running totals, as one result reported them. */
export interface RunningTotal {
  readonly byModel: ReadonlyMap<string, Usage>;
  readonly costUsd: number | null;
  readonly time: Date | null;
  /** The tokens that were in the totals before this turn, where the CLI says. */
  readonly tokensBefore: number | null;
}

/** The tokens of all models in a running total. */
export function tokensOf(total: RunningTotal): number {
  return countTokens(total.byModel.values());
}

/**
 * What a session's running totals come to: the latest, less what it inherited as a fork.
 * The tokens are split into what each result added, so that each part has its day.
 */
export function settle(
  totals: readonly RunningTotal[],
  inherited: RunningTotal | undefined,
): { charges: Charge[]; costUsd: number | null } {
  const charges: Charge[] = [];
  let earlierCostUsd = -(inherited?.costUsd ?? 0);
  let previous = inherited;
  for (const total of totals) {
    // A total only falls when a new process counts from zero again, and what the old one spent stays spent.
    if (previous !== undefined && hasFallen(previous, total)) {
      earlierCostUsd += previous.costUsd ?? 0;
      previous = undefined;
    }
    for (const [model, usage] of total.byModel) {
      charges.push({ model, time: total.time, usage: addUsage(usage, previous?.byModel.get(model) ?? NO_USAGE, -1) });
    }
    previous = total;
  }
  const latest = totals.findLast(({ costUsd }) => costUsd !== null)?.costUsd ?? null;
  return { charges, costUsd: latest === null ? null : earlierCostUsd + latest };
}

function hasFallen(previous: RunningTotal, total: RunningTotal): boolean {
  if (total.byModel.size === 0) return (total.costUsd ?? 0) < (previous.costUsd ?? 0);
  return tokensOf(total) < tokensOf(previous);
}
