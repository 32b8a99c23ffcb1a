import { type ApiFailure, apiFailureOf } from '../../api-failure.js';
import { asNumber, asObject, asObjects, asString, type JsonObject } from '../../json.js';
import type { TurnError } from '../../updates/update.js';

const KINDS: ReadonlyMap<unknown, ApiFailure['kind']> = new Map([
  ['contextWindowExceeded', 'prompt_too_long'],
  ['usageLimitExceeded', 'rate_limit'],
  ['rateLimitExceeded', 'rate_limit'],
  ['apiKeySpendLimitExceeded', 'billing'],
  ['projectSpendLimitExceeded', 'billing'],
  ['organizationSpendLimitExceeded', 'billing'],
  ['serverOverloaded', 'overloaded'],
  ['flexUnavailable', 'overloaded'],
  ['modelNotFound', 'unknown_model'],
  ['cyberPolicy', 'refusal'],
  ['bioPolicy', 'refusal'],
  ['misalignmentPolicyViolation', 'refusal'],
  ['unauthorized', 'sign_in'],
  ['internalServerError', 'server_error'],
  ['httpConnectionFailed', 'connection'],
  ['responseStreamConnectionFailed', 'connection'],
  ['responseStreamDisconnected', 'connection'],
]);

/** The failures that are Codex's own, and not its model API's. */
const OWN_FAILURES: ReadonlyMap<unknown, TurnError['reason']> = new Map([
  ['sessionBudgetExceeded', 'max_budget'],
  ['sandboxError', 'error'],
  ['tooManyDenials', 'error'],
  ['threadRollbackFailed', 'error'],
]);

/** The error for a hook's run that ends the turn early, which Codex then calls completed; `null` for any other run. */
export function readHookError({ eventName, status, entries }: JsonObject): TurnError | null {
  const isAtEnd = eventName === 'stop' || eventName === 'subagentStop';
  if (status === 'blocked' ? eventName !== 'userPromptSubmit' : status !== 'stopped' || isAtEnd) return null;
  const said = asObjects(entries).flatMap(({ text }) => asString(text) ?? []);
  return { code: 'turn_failed', reason: 'error', message: ['A hook ended the turn.', ...said].join(' ') };
}

/** Reads the `error` of a turn. Its `codexErrorInfo` is a word, or an object whose one key is the word. */
export function readTurnError({ message, codexErrorInfo }: JsonObject): TurnError {
  const error = { code: 'turn_failed', message: asString(message) ?? 'The turn failed.' };
  const [word, fields] = Object.entries(asObject(codexErrorInfo))[0] ?? [codexErrorInfo];
  const reason = OWN_FAILURES.get(word);
  if (reason !== undefined) return { ...error, reason };
  const named = /\bstatus:? (\d{3})\b/.exec(error.message);
  const byStatus = apiFailureOf(asNumber(asObject(fields).httpStatusCode) ?? (named && Number(named[1])));
  const byWord = KINDS.get(word);
  // An API that answered with a status was reached.
  const kind = byWord === undefined || (byWord === 'connection' && byStatus.status !== null) ? byStatus.kind : byWord;
  return { ...error, reason: 'api_error', apiFailure: { ...byStatus, kind } };
}
