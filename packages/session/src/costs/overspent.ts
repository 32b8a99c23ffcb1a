import { ResultEvent } from '@activecli/events/wire';
import { ActiveCliError } from '../errors.js';
import { withValues } from '../kit/with-values.js';
import type { Budget } from '../options/budget.js';

/** The failure of a turn whose budget is spent. @param result - The CLI's own end of that turn, if there was one. */
export function overspent({ limitUsd, spentUsd }: Budget, result: ResultEvent | null = null): ActiveCliError {
  const { raw = {}, sessionId, text = '', usage = null, costUsd = null, turnCostUsd = null } = result ?? {};
  const values = { type: 'result', sessionId, text, usage, costUsd, turnCostUsd, errors: [], apiFailure: null };
  const message = `The budget of $${limitUsd} is spent: model calls have cost $${Number(spentUsd.toPrecision(4))}. Give a larger one to go on.`;
  return new ActiveCliError('turn_failed', message, {
    result: withValues(new ResultEvent(raw), { ...values, endReason: 'max_budget' }),
  });
}

/** @throws `turn_failed` if a budget has nothing left for another turn. */
export function requireFunds(budget: Budget | null): void {
  if (budget !== null && budget.spentUsd >= budget.limitUsd) throw overspent(budget);
}
