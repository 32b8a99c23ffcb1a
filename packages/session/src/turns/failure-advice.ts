import type { ApiFailure, EndReason } from '@activecli/events';
import { plainError } from '@activecli/events/wire';

type FailureReason = Exclude<EndReason, 'completed' | 'interrupted'>;

const BY_REASON: Readonly<Record<FailureReason, string>> = {
  max_turns: 'Raise the limit, or send again to go on.',
  max_budget: 'Raise the budget to go on.',
  api_error: 'Check the account and the model, then send again.',
  error: '',
};

const BY_KIND: Readonly<Partial<Record<ApiFailure['kind'], string>>> = {
  sign_in: 'Sign in with the CLI, or check the API key.',
  rate_limit: 'Wait, then send again.',
  overloaded: 'Send again in a while, or choose another model.',
  prompt_too_long: 'Compact it, or start a new one.',
  billing: 'Add some, or use another account; waiting will not help.',
  unknown_model: 'Choose another model.',
  refusal: 'Reword the prompt, or choose another model.',
  connection: "Check the network, the proxy and the API's address.",
  server_error: 'Send again in a while.',
};

/** What went wrong with a turn and what to do next, in the same words for every agent. */
export function adviceFor(reason: FailureReason, apiFailure: ApiFailure | null): string {
  const what = plainError({ code: 'turn_failed', reason, apiFailure });
  // An invalid date gives `null` here, where `toISOString` would throw.
  const resetsAt = new Date(apiFailure?.resetsAt ?? Number.NaN).toJSON();
  if (apiFailure?.kind === 'rate_limit' && resetsAt) return `${what} Send again after ${resetsAt}.`;
  return `${what} ${(apiFailure && BY_KIND[apiFailure.kind]) ?? BY_REASON[reason]}`.trim();
}
