import { type ApiFailure, apiFailureOf } from '../api-failure.js';
import { asNumber, asString, type JsonObject } from '../json.js';

/** What vendors' messages add to the status. Each holds only for the statuses that its test passes. */
const WORDINGS: readonly (readonly [ApiFailure['kind'], (status: number) => boolean, RegExp])[] = [
  [
    'billing',
    (status) => status < 500,
    /insufficient[_ ](quota|credit|balance|funds)|credit balance|credits are depleted|spend(ing)? cap|billing_(error|hard)/i,
  ],
  [
    'prompt_too_long',
    (status) => status <= 400 || status === 422,
    /context[_ ](length|window)|prompt is too long|(input|prompt) token count|ContextOverflow|max_prompt_tokens/i,
  ],
  ['sign_in', (status) => status <= 400, /API[_ ]key (not valid|expired)|API_KEY_INVALID|(invalid|incorrect) API key/i],
  ['refusal', (status) => status <= 400, /content[_ ]filter|(SAFETY|RECITATION|OTHER)_BLOCKED|PROHIBITED_CONTENT/i],
  ['overloaded', (status) => status === 0 || status >= 500, /overloaded/i],
  ['rate_limit', (status) => status === 0, /rate[_ ]limit|too many requests|QUOTA_EXCEEDED/i],
  ['server_error', (status) => status === 0, /SERVER_ERROR/],
  [
    'connection',
    (status) => status === 0,
    /fetch[_ ]failed|(not|unable to) connect|connection|socket|terminated|timed out|\bE(CONN|NOTFOUND|AI_AGAIN|TIMEDOUT)/i,
  ],
];

const DELAY = /(?:(?:retry|try again|resets?) (?:in|after) |retryDelay[\\": ]+)((?:[\d.]{1,12} ?[a-z]{1,12} ?){1,4})/i;
const UNIT_MS: Readonly<Record<string, number>> = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000 };

/**
 * Reads what a dialect has found out about a failed model call: its HTTP `status`, the API's `text`, and `resetsAt`.
 * @param now - The time, from which a delay in the text counts; `null` in a log.
 */
export function modelFailureOf(facts: JsonObject, now: number | null): ApiFailure {
  const [status, text] = [asNumber(facts.status), asString(facts.text) ?? ''];
  const [kind = apiFailureOf(status).kind] =
    WORDINGS.find(([, holdsFor, wording]) => holdsFor(status ?? 0) && wording.test(text)) ?? [];
  const delay = delayIn(text);
  const resetsAt = asNumber(facts.resetsAt) ?? (now === null || delay === 0 ? null : now + delay);
  return { kind, status, resetsAt: kind === 'rate_limit' ? resetsAt : null };
}

/** The milliseconds in words such as "retry in 1m30s"; 0 if there are none. */
function delayIn(text: string): number {
  let total = 0;
  for (const [, count, unit = ''] of DELAY.exec(text)?.[1]
    ?.toLowerCase()
    .matchAll(/([\d.]+) ?([a-z]+)/g) ?? []) {
    total += Number(count) * (/^(ms|milli)/.test(unit) ? 1 : (UNIT_MS[unit.charAt(0)] ?? 0));
  }
  return Math.round(total) || 0;
}
