import type { ResultEvent } from '../../events/result-event.js';
import { withoutBlanks } from '../../json.js';
import type { TurnEndUpdate, TurnError } from '../../updates/update.js';

const FAILURES: Readonly<Record<NonNullable<TurnError['reason']>, string>> = {
  max_turns: 'The turn reached its limit of model calls.',
  max_budget: 'The turn reached its budget.',
  api_error: 'The model API failed.',
  error: 'The turn failed.',
};

/** The end of a turn, as a result's getters report it. */
export function turnEndOf(id: string, result: ResultEvent): TurnEndUpdate {
  const { endReason, apiFailure } = result;
  const known = withoutBlanks({ time: result.timestamp?.getTime(), usage: result.usage, costUsd: result.turnCostUsd });
  if (endReason === 'completed' || endReason === 'interrupted')
    return { type: 'turn_end', id, status: endReason, ...known };
  const message = [...result.errors, result.text].filter(Boolean).join('; ') || FAILURES[endReason];
  const error = { code: 'turn_failed', message, reason: endReason, ...withoutBlanks({ apiFailure }) };
  return { type: 'turn_end', id, status: 'failed', error, ...known };
}
