import type { ApiFailure } from '../api-failure.js';
import type { ToolCallItem } from './item.js';
import type { TurnError } from './update.js';

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what is removed
const TERMINAL_CODES = /\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(\x07|\x1b\\)|[ -/]*[0-~])|[\x00-\x08\x0b-\x1f\x7f]/g;
const NOTE_TO_MODEL = /^<system-reminder>(?:(?!<system-reminder>).)*?<\/system-reminder>/gms;
const WRAPPER = /^<tool_use_error>(.*)<\/tool_use_error>/s;
const SYSTEM_CODE = /( \()?\bE(NOENT|ACCES|PERM|ISDIR|NOTDIR|EXIST|NOTEMPTY|LOOP|ROFS|NOSPC|NAMETOOLONG|BUSY)(: |\))/g;

const BY_FAILURE: Readonly<Record<string, string>> = {
  sign_in: 'The model API did not accept the credentials.',
  rate_limit: 'A rate limit is reached.',
  overloaded: 'The model API is overloaded.',
  prompt_too_long: "The conversation does not fit the model's context.",
  billing: 'The account has no credit.',
  unknown_model: 'The model does not exist, or is not open to the account.',
  refusal: 'The model declined to answer.',
  connection: 'The model API could not be reached.',
  server_error: 'The model API had an error of its own.',
} satisfies Partial<Record<ApiFailure['kind'], string>>;

const BY_REASON: Readonly<Record<string, string>> = {
  max_turns: 'The turn reached its limit of model calls.',
  max_budget: 'The turn reached its budget.',
  api_error: 'The model API failed.',
};

const BY_CODE: Readonly<Record<string, string>> = {
  turn_failed: 'The turn failed.',
  invalid_option: 'The agent could not take that request.',
  spawn_failed: 'The agent could not be started.',
  exited: 'The agent ended unexpectedly.',
  turn_lost: 'The turn was cut off, and may have run in part.',
  timeout: 'The agent did not answer in time.',
  mode_unavailable: "The agent can't work in the chosen mode, so nothing was sent.",
  mode_violated: 'The agent did something that its mode forbids, and was stopped.',
  session_not_found: 'The conversation could not be found.',
  session_busy: 'The conversation is in use elsewhere.',
  store_failed: 'The conversation could not be saved or loaded.',
  request_failed: 'The agent turned the request down.',
  unsupported: "The agent can't do that as it is set up.",
  mcp_unavailable: 'A server that has tools for the agent could not be reached.',
};

/**
 * A call's output for a person, without colour codes or the markup that was meant for the model. It is still the tool's
 * text, so escape it.
 */
export function plainOutput({ output, status, kind }: Pick<ToolCallItem, 'output' | 'status' | 'kind'>): string {
  const text = (output ?? '').replace(WRAPPER, '$1').replace(NOTE_TO_MODEL, '').replace(TERMINAL_CODES, '');
  // What a command or a file says is its own business.
  return (status === 'succeeded' || kind === 'execute' ? text : text.replace(SYSTEM_CODE, '')).trimEnd();
}

/**
 * What went wrong, in one sentence for the user of a host. An error's own `message` is for the host's developer: it may
 * name options, paths and what the agent printed.
 *
 * @param error - The `error` of a `turn_end`, or an `ActiveCliError`.
 */
export function plainError(
  error: Pick<TurnError, 'code' | 'reason'> & { readonly apiFailure?: ApiFailure | null },
): string {
  const { code, reason, apiFailure } = error;
  const cause = apiFailure
    ? (BY_FAILURE[apiFailure.kind] ?? BY_REASON[reason ?? 'api_error'])
    : BY_REASON[reason ?? ''];
  return cause ?? BY_CODE[code] ?? 'Something went wrong with the agent.';
}
