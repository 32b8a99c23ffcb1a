/** How a call to the model API failed. */
export interface ApiFailure {
  /**
   * - `sign_in`: the credentials are missing, wrong or not allowed.
   * - `rate_limit`: too many requests, or a plan's allowance is spent.
   * - `overloaded`: the API has no capacity at the moment.
   * - `prompt_too_long`: the conversation does not fit the model's context.
   * - `billing`: the account has no credit.
   * - `unknown_model`: the model does not exist, or is not open to the account.
   * - `refusal`: the model declined to answer.
   * - `connection`: the API could not be reached.
   * - `server_error`: the API failed in another way.
   * - `other`: anything else. Later releases may add kinds.
   */
  readonly kind:
    | 'sign_in'
    | 'rate_limit'
    | 'overloaded'
    | 'prompt_too_long'
    | 'billing'
    | 'unknown_model'
    | 'refusal'
    | 'connection'
    | 'server_error'
    | 'other';
  /** The HTTP status, if there was one. */
  readonly status: number | null;
  /** With `rate_limit`: when the limit resets, in milliseconds since 1970, if the agent says. */
  readonly resetsAt: number | null;
}

const KINDS_BY_STATUS: ReadonlyMap<number | null, ApiFailure['kind']> = new Map([
  [401, 'sign_in'],
  [402, 'billing'],
  [403, 'sign_in'],
  [404, 'unknown_model'],
  [413, 'prompt_too_long'],
  [429, 'rate_limit'],
  [503, 'overloaded'],
  [529, 'overloaded'],
]);

/** The failure that an HTTP status alone tells of. */
export function apiFailureOf(status: number | null): ApiFailure {
  const kind = KINDS_BY_STATUS.get(status) ?? ((status ?? 0) >= 500 ? 'server_error' : 'other');
  return { kind, status, resetsAt: null };
}
