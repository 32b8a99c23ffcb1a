import type { ApiFailure, EndReason } from '@activecli/events';

type FailureReason = Exclude<EndReason, 'completed' | 'interrupted'>;

const BY_REASON: Readonly<Record<FailureReason, string>> = {
  max_turns: 'The turn reached its limit of model calls. Raise the limit, or send again to go on.',
  max_budget: 'The turn reached its budget. Raise the budget to go on.',
  api_error: 'The model API failed. Check the account and the model, then send again.',
  error: 'The turn failed.',
};

const BY_KIND: Readonly<Partial<Record<ApiFailure['kind'], string>>> = {
  sign_in: 'The model API did not accept the credentials. Sign in with the CLI, or check the API key.',
  rate_limit: 'A rate limit is reached. Wait, then send again.',
  overloaded: 'The model API is overloaded. Send again in a while, or choose another model.',
  prompt_too_long: "The conversation does not fit the model's context. Compact it, or start a new one.",
  billing: 'The account has no credit. Add some, or use another account; waiting will not help.',
  unknown_model: 'The model does not exist, or is not open to the account. Choose another model.',
  refusal: 'The model declined to answer. Reword the prompt, or choose another model.',
  connection: "The model API could not be reached. Check the network, the proxy and the API's address.",
  server_error: 'The model API had an error of its own. Send again in a while.',
};

/** What went wrong with a turn and what to do next, in the same words for every agent. */
export function adviceFor(reason: FailureReason, apiFailure: ApiFailure | null): string {
  if (apiFailure === null) return BY_REASON[reason];
  // An invalid date gives `null` here, where `toISOString` would throw.
  const resetsAt = new Date(apiFailure.resetsAt ?? Number.NaN).toJSON();
  if (apiFailure.kind === 'rate_limit' && resetsAt) return `A rate limit is reached. Send again after ${resetsAt}.`;
  return BY_KIND[apiFailure.kind] ?? BY_REASON[reason];
}
