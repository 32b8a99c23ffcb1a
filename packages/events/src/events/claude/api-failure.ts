import { type ApiFailure, apiFailureOf } from '../../api-failure.js';
import { asNumber, asObject, asString, type JsonObject } from '../../json.js';
import { textOf } from '../content.js';

/** The words that the CLI or the API has for a failure, in any of the fields that hold one. */
const KINDS_BY_WORD: ReadonlyMap<unknown, ApiFailure['kind']> = new Map([
  ['prompt_too_long', 'prompt_too_long'],
  ['refusal', 'refusal'],
  ['connection_failed', 'connection'],
  ['usage_limit_reached', 'rate_limit'],
  ['authentication_failed', 'sign_in'],
  ['cloud_credential_error', 'sign_in'],
  ['oauth_org_not_allowed', 'sign_in'],
  ['account_on_hold', 'sign_in'],
  ['verification_required', 'sign_in'],
  ['rate_limit', 'rate_limit'],
  ['overloaded', 'overloaded'],
  ['overloaded_error', 'overloaded'],
  ['billing_error', 'billing'],
  ['model_not_found', 'unknown_model'],
]);

// A result has no word for these, and older versions have none on any entry.
const KINDS_BY_WORDING: readonly (readonly [RegExp, ApiFailure['kind']])[] = [
  [/prompt is too long/i, 'prompt_too_long'],
  [/credit balance is too low/i, 'billing'],
  [/not logged in|invalid api key|run \/login/i, 'sign_in'],
  [/unable to connect|connection (error|refused|dropped)/i, 'connection'],
];

/** The failure that one entry tells of: a result, a reply that stands for an error, or a retry. */
export function readApiFailure(entry: JsonObject): ApiFailure {
  const message = asObject(entry.message);
  const status = entry.api_error_status ?? entry.apiErrorStatus ?? entry.error_status ?? asObject(entry.error).status;
  const failure = apiFailureOf(asNumber(status));
  const words = [
    entry.terminal_reason,
    entry.stop_reason ?? message.stop_reason,
    entry.api_error ?? entry.apiError,
    entry.error,
    entry.api_error_type ?? entry.apiErrorType,
  ];
  const named = KINDS_BY_WORD.get(words.find((word) => KINDS_BY_WORD.has(word)));
  if (named !== undefined || failure.kind !== 'other') return { ...failure, kind: named ?? failure.kind };
  const text = asString(entry.result) ?? textOf(message.content, '');
  return { ...failure, kind: KINDS_BY_WORDING.find(([wording]) => wording.test(text))?.[1] ?? 'other' };
}

/** Whether a reply is the CLI's own report that the model API failed. */
export function isApiErrorReply(entry: JsonObject): boolean {
  return typeof entry.error === 'string' || entry.isApiErrorMessage === true || entry.is_api_error_message === true;
}

/** When the limit of a `rate_limit_event` resets, in milliseconds since 1970. */
export function resetTimeOf(entry: JsonObject): number | null {
  const seconds = asNumber(asObject(entry.rate_limit_info).resetsAt);
  return seconds === null ? null : asNumber(seconds * 1000);
}

/** Tells a turn's failure better than its result can: the CLI names the kind and the reset time on earlier entries. */
export class ApiFailureTracker {
  #latest: ApiFailure | null = null;
  #resetsAt: number | null = null;

  /** Takes any entry but a result. */
  add(entry: JsonObject): void {
    if (entry.type === 'rate_limit_event') {
      this.#resetsAt = asObject(entry.rate_limit_info).status === 'rejected' ? resetTimeOf(entry) : null;
    } else if (entry.type === 'assistant' && typeof entry.parent_tool_use_id !== 'string') {
      this.#latest = isApiErrorReply(entry) ? readApiFailure(entry) : null;
    }
  }

  /** Ends the turn. Gives the failure that its result reports, if any, with what earlier entries add to it. */
  take(reported: ApiFailure | null): ApiFailure | null {
    const latest = this.#latest;
    this.#latest = null;
    if (reported === null) return null;
    const { kind } = latest === null || latest.kind === 'other' ? reported : latest;
    return {
      kind,
      status: reported.status ?? latest?.status ?? null,
      resetsAt: kind === 'rate_limit' ? this.#resetsAt : null,
    };
  }
}
