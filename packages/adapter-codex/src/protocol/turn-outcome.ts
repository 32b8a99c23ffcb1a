import type { TurnEndUpdate } from '@activecli/events';
import { outcomeOf, type TurnOutcome } from '@activecli/session/adapter';

/** @param structuredReply - The last reply of a turn that has an output schema. Codex doesn't check that it is JSON. */
export function outcomeWithOutput(end: TurnEndUpdate, structuredReply: string | null): TurnOutcome {
  const outcome = outcomeOf(end);
  if (end.status !== 'completed' || structuredReply === null) return outcome;
  try {
    return { ...outcome, structuredOutput: JSON.parse(structuredReply) };
  } catch {
    return { ...outcome, endReason: 'error', errors: ['The reply is not the JSON that the output schema asks for.'] };
  }
}
