import { ActiveCliError } from '../errors.js';
import { checkAgainst, type OutputSchema } from './output-schema.js';
import type { TurnResult } from './turn.js';

/**
 * The result of a completed turn, with its structured output as the schema gives it back.
 * @throws `turn_failed` if there is none, or it does not fit.
 */
export async function withCheckedOutput(turn: TurnResult, schema: OutputSchema): Promise<TurnResult> {
  const { structuredOutput, result } = turn;
  const check = structuredOutput === undefined ? null : await checkAgainst(schema, structuredOutput);
  if (check !== null && 'value' in check) return { ...turn, structuredOutput: check.value };
  const message =
    check === null
      ? 'The model gave no structured output. Send again.'
      : `The model's structured output does not fit the schema: ${check.problems.slice(0, 2000)}`;
  throw new ActiveCliError('turn_failed', message, { result: result ?? undefined });
}
