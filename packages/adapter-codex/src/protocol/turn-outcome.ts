import type { TurnEndUpdate } from '@activecli/events';
import type { TurnOutcome } from '@activecli/session/adapter';

/** @param structuredReply - The last reply of a turn that has an output schema. Codex doesn't check that it is JSON. */
export function outcomeOf({ status, error, usage }: TurnEndUpdate, structuredReply: string | null): TurnOutcome {
  if (status === 'failed') {
    const { reason = 'error', message = '', apiFailure } = error ?? {};
    return { endReason: reason, errors: [message], apiFailure, usage };
  }
  if (status === 'interrupted' || structuredReply === null) return { endReason: status, usage };
  try {
    return { endReason: status, usage, structuredOutput: JSON.parse(structuredReply) };
  } catch {
    return { endReason: 'error', usage, errors: ['The reply is not the JSON that the output schema asks for.'] };
  }
}
