import type { ResultEvent, TurnEndUpdate } from '@activecli/events';

/** How a turn ended, as the getters of its `ResultEvent`. `text` defaults to the turn's last block of text. */
export type TurnOutcome = Pick<ResultEvent, 'endReason'> &
  Partial<
    Pick<
      ResultEvent,
      'type' | 'sessionId' | 'text' | 'errors' | 'apiFailure' | 'usage' | 'costUsd' | 'turnCostUsd' | 'structuredOutput'
    >
  >;

/** The outcome that a decoder's `turn_end` tells of. */
export function outcomeOf({ status, error, usage, costUsd }: Omit<TurnEndUpdate, 'type' | 'id'>): TurnOutcome {
  const counted = { usage, turnCostUsd: costUsd };
  if (status !== 'failed') return { ...counted, endReason: status, apiFailure: null };
  const { apiFailure = null, reason = apiFailure ? 'api_error' : 'error', message } = error ?? {};
  // The session has its own words for a turn that reached its limit.
  const errors = message === undefined || reason === 'max_turns' ? [] : [message];
  return { ...counted, endReason: reason, errors, apiFailure };
}
