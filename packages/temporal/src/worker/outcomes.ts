import { ActiveCliError, type TurnResult } from '@activecli/session';
import type { Outcome } from '../journal/rows.js';

export const INTERRUPTED: Outcome = {
  result: { status: 'interrupted', text: '', usage: null, costUsd: null, structuredOutput: undefined },
};

export const LOST: Outcome = {
  error: {
    code: 'turn_lost',
    message: "The turn's worker was lost, and the turn is not run again. Check what its calls did, and send a prompt.",
  },
};

export function outcomeOf(ending: TurnResult | ActiveCliError): Outcome {
  if (ending instanceof ActiveCliError) {
    const { code, message, exitCode, signal, stderr, apiFailure } = ending;
    return { error: { code, message, exitCode, signal, stderr, apiFailure } };
  }
  const { status, text, usage, costUsd, structuredOutput } = ending;
  return { result: { status, text, usage, costUsd, structuredOutput } };
}

/** For `catch`: makes an `ActiveCliError` a value, and throws anything else on. */
export function keepOwnError(error: unknown): ActiveCliError {
  if (error instanceof ActiveCliError) return error;
  throw error;
}
