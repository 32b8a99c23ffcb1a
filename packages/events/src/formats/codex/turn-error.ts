import { type ApiFailure, apiFailureOf } from '../../api-failure.js';
import { asNumber, asObject, asObjects, asString, asStrings, type JsonObject } from '../../json.js';
import type { TurnError } from '../../updates/update.js';
import { resetTimeOf } from './rate-limits.js';

/** A kind of failure, and the status with which the API gives it. Codex drops the status of a reply that it knows. */
type Meaning = readonly [kind: ApiFailure['kind'], status?: number];

const BY_WORD: ReadonlyMap<unknown, Meaning> = new Map<unknown, Meaning>([
  ['contextWindowExceeded', ['prompt_too_long', 400]],
  ['usageLimitExceeded', ['rate_limit', 429]],
  ['rateLimitExceeded', ['rate_limit', 429]],
  ['apiKeySpendLimitExceeded', ['billing', 429]],
  ['projectSpendLimitExceeded', ['billing', 429]],
  ['organizationSpendLimitExceeded', ['billing', 429]],
  ['serverOverloaded', ['overloaded', 503]],
  ['flexUnavailable', ['overloaded']],
  ['policyCapacityUnavailable', ['overloaded']],
  ['modelNotFound', ['unknown_model', 404]],
  ['cyberPolicy', ['refusal']],
  ['bioPolicy', ['refusal']],
  ['misalignmentPolicyViolation', ['refusal']],
  ['inferenceHookDenied', ['refusal']],
  ['invalidPrompt', ['refusal']],
  ['unauthorized', ['sign_in', 401]],
  ['badRequest', ['other', 400]],
  ['internalServerError', ['server_error', 500]],
]);

/** Codex has one word for a spent plan and for no credit, one for all that it retries, and none in `exec --json`. */
const BY_WORDING: readonly (readonly [RegExp, Meaning])[] = [
  [
    /^Quota exceeded|^To use Codex with your|^Your workspace is out of credits|^You hit your spend cap/,
    ['billing', 429],
  ],
  [/reason: content_filter/, ['refusal']],
  [/^You.ve hit your usage limit|^rate limit exceeded/i, ['rate_limit', 429]],
  [/^We.re currently experiencing high demand/, ['server_error', 500]],
  [/^Selected model is at capacity/, ['overloaded', 503]],
  [/^Codex ran out of room|"code": ?"context_length_exceeded"/, ['prompt_too_long', 400]],
  [/^(Connection failed|stream disconnected before completion|request timed out)/, ['connection']],
];

/** The words that say only that a call did not get through. */
const BROKEN_CALLS: readonly unknown[] = [
  'httpConnectionFailed',
  'responseStreamConnectionFailed',
  'responseStreamDisconnected',
];

/** The failures that are Codex's own, and not its model API's. */
const OWN_FAILURES: ReadonlyMap<unknown, TurnError['reason']> = new Map([
  ['sessionBudgetExceeded', 'max_budget'],
  ['sandboxError', 'error'],
  ['tooManyDenials', 'error'],
  ['threadRollbackFailed', 'error'],
  ['activeTurnNotSteerable', 'error'],
]);

/** What is known beside an error. */
export interface ErrorContext {
  /** The latest report of the account's limits. */
  readonly limits?: unknown;
  /** When the error came, in milliseconds since 1970. */
  readonly time?: number | null;
}

/** The error for a hook's run that ends the turn early, which Codex then calls completed; `null` for any other run. */
export function readHookError({ eventName, status, entries }: JsonObject): TurnError | null {
  const isAtEnd = eventName === 'stop' || eventName === 'subagentStop';
  if (status === 'blocked' ? eventName !== 'userPromptSubmit' : status !== 'stopped' || isAtEnd) return null;
  const said = asObjects(entries).flatMap(({ text }) => asString(text) ?? []);
  return { code: 'turn_failed', reason: 'error', message: ['A hook ended the turn.', ...said].join(' ') };
}

/** Reads the `error` of a turn or of a retry. Its `codexErrorInfo` is a word, or an object whose one key is the word. */
export function readTurnError(error: JsonObject, { limits, time = null }: ErrorContext = {}): TurnError {
  const { message, additionalDetails, codexErrorInfo } = error;
  const said = asStrings([message, additionalDetails]);
  const failed = { code: 'turn_failed', message: said.join(': ') || 'The turn failed.' };
  const [word, fields] = Object.entries(asObject(codexErrorInfo))[0] ?? [codexErrorInfo];
  const reason = OWN_FAILURES.get(word);
  if (reason !== undefined) return { ...failed, reason };

  const named = /\bstatus:? (\d{3})\b/.exec(failed.message);
  const byStatus = apiFailureOf(asNumber(asObject(fields).httpStatusCode) ?? (named && Number(named[1])));
  const [kind, status = null] = meaningOf(word, said, byStatus);
  const planResetsAt = word === 'usageLimitExceeded' ? resetTimeOf(limits) : null;
  const resetsAt = kind === 'rate_limit' ? (planResetsAt ?? endOfWait(failed.message, time)) : null;
  return { ...failed, reason: 'api_error', apiFailure: { kind, status: byStatus.status ?? status, resetsAt } };
}

function meaningOf(word: unknown, said: readonly string[], byStatus: ApiFailure): Meaning {
  const byWording = BY_WORDING.find(([wording]) => said.some((text) => wording.test(text)))?.[1];
  const meaning = word === 'usageLimitExceeded' ? (byWording ?? BY_WORD.get(word)) : (BY_WORD.get(word) ?? byWording);
  if (meaning !== undefined && meaning[0] !== 'connection') return meaning;
  // An API that answered with a status was reached.
  if (byStatus.status !== null) return [byStatus.kind];
  return meaning ?? [BROKEN_CALLS.includes(word) ? 'connection' : 'other'];
}

/** The API's message for too many requests says how long to wait. */
function endOfWait(message: string, time: number | null): number | null {
  const [, minutes = 0, amount, unit] = /try again in (?:(\d{1,4})m)?(\d{1,6}(?:\.\d+)?) ?(ms|s)/i.exec(message) ?? [];
  if (amount === undefined || time === null) return null;
  return Math.round(time + Number(minutes) * 60_000 + Number(amount) * (unit === 'ms' ? 1 : 1000));
}
