import { ActiveCliError, Budget } from '@activecli/session';
import { checkOptions, type OptionRule } from '@activecli/session/adapter';
import type { ConversationIndex } from '../journal/conversation-index.js';
import type { TurnSetup } from './turn-setup.js';

const DOLLARS: OptionRule = ['a number of US dollars above 0', (usd) => Number.isFinite(usd) && Number(usd) > 0];

/**
 * One turn's view of its conversation's budget. Each charge is stored at once, so that a lost turn counts too.
 *
 * @param onFailure - Told that a charge could not be stored, after which no more may be spent.
 * @throws `unsupported` for a `budget`.
 */
export function budgetOf(
  { budget, conversationBudgetUsd }: TurnSetup & { readonly budget?: unknown },
  index: ConversationIndex,
  onFailure: (error: ActiveCliError) => void,
): Budget | null {
  if (budget !== undefined && budget !== null) {
    const message =
      "A budget lives in one worker's memory, so it would not hold on another worker or after a restart. Have setUp give conversationBudgetUsd, which is kept in the store.";
    throw new ActiveCliError('unsupported', message);
  }
  checkOptions('setUp', { conversationBudgetUsd }, { conversationBudgetUsd: DOLLARS });
  if (conversationBudgetUsd === undefined) return null;
  return new Budget(conversationBudgetUsd, {
    spentUsd: index.spentUsd,
    onCharge: (usd) => void index.recordCharge(usd).catch(onFailure),
  });
}
