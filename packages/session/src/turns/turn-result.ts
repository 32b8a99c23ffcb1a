import type { ResultEvent } from '@activecli/events';
import { ActiveCliError } from '../errors.js';
import { adviceFor } from './failure-advice.js';
import type { TurnResult } from './turn.js';

/** How a turn ended: its result, or its failure. */
export type TurnEnding = TurnResult | ActiveCliError;

export const INTERRUPTED: TurnResult = Object.freeze({
  status: 'interrupted',
  text: '',
  usage: null,
  costUsd: null,
  structuredOutput: undefined,
  result: null,
});

/** @throws `turn_failed` unless the turn completed or was interrupted, as one with no result was. */
export function toTurnResult(result: ResultEvent | null): TurnResult {
  if (result === null) return INTERRUPTED;
  const { endReason, text, usage, turnCostUsd: costUsd, structuredOutput } = result;
  if (endReason !== 'completed' && endReason !== 'interrupted') {
    // A long reply must leave room for the errors.
    const said = [result.errors.length > 0 ? text.slice(0, 1000) : text, ...result.errors]
      .filter(Boolean)
      .join('; ')
      .slice(0, 2000);
    const advice = adviceFor(endReason, result.apiFailure);
    const message = said === '' ? advice : `${advice} The CLI said: ${said}`;
    throw new ActiveCliError('turn_failed', message, { result });
  }
  return { status: endReason, text, usage, costUsd, structuredOutput, result };
}
