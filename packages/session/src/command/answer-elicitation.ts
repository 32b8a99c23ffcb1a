import type { Elicitation, ElicitationAnswer, ElicitationHandler } from '../adapter/elicitation.js';
import { type ActiveCliError, callbackFailed } from '../errors.js';
import { checkAgainst } from '../turns/output-schema.js';

/** Sees that each question of an MCP server gets an answer that fits its schema, or else is declined. */
export async function answerElicitation(
  elicitation: Elicitation,
  signal: AbortSignal,
  handler: ElicitationHandler | null,
  warn: (error: ActiveCliError) => void,
): Promise<ElicitationAnswer> {
  try {
    if (handler !== null) return await checked(await handler(elicitation, { signal }), elicitation);
  } catch (thrown) {
    // A dialog that is closed by the signal usually rejects, and that is no fault.
    if (!signal.aborted) warn(callbackFailed('elicitation handler', thrown));
  }
  return { action: 'decline' };
}

/** A CLI passes the content on to the server unchecked. */
async function checked(answer: ElicitationAnswer, { schema }: Elicitation): Promise<ElicitationAnswer> {
  if (answer?.action === 'decline' || answer?.action === 'cancel') return { action: answer.action };
  if (answer?.action !== 'accept') throw new TypeError("it must return { action: 'accept', 'decline' or 'cancel' }");
  if (schema === null) return { action: 'accept' };
  const content = JSON.parse(JSON.stringify(answer.content ?? {}));
  const check = await checkAgainst(schema, content);
  if ('problems' in check) throw new TypeError(`its content does not fit the question's schema: ${check.problems}`);
  return { action: 'accept', content };
}
