import type { JsonObject } from '@activecli/events';
import { asObject, asString } from '@activecli/events/wire';
import { ActiveCliError } from '@activecli/session';

/** @throws `invalid_option` if Codex has warned that a rules file does not parse, for which it drops every rule. */
export function refuseBrokenRules(messages: readonly JsonObject[]): void {
  const warning = messages.find((message) => /^Error parsing rules/.test(summaryOf(message)));
  if (warning === undefined) return;
  const message = `Codex would run with none of its rules, those that forbid included. Correct the file: ${asObject(warning.params).details}`;
  throw new ActiveCliError('invalid_option', message);
}

/** Whether a message is Codex's word on an untrusted workspace, which the session's own notice replaces. */
export function isTrustWarning(message: JsonObject): boolean {
  return summaryOf(message).startsWith('Project-local config');
}

function summaryOf({ method, params }: JsonObject): string {
  return (method === 'configWarning' && asString(asObject(params).summary)) || '';
}
