import type { JsonObject } from '@activecli/events';
import { asObject, isObject } from '@activecli/events/wire';
import { ActiveCliError } from '@activecli/session';

const TEXT_FIELDS: readonly string[] = [
  'reason',
  'stopReason',
  'systemMessage',
  'permissionDecisionReason',
  'additionalContext',
];

/**
 * Checks the output of a hook that guards something. A misspelt refusal must not read as no objection, and older
 * releases pass over an output that has any field of the wrong type.
 *
 * @throws `callback_failed`
 */
export function checkDecision(event: string, output: JsonObject): void {
  const specific = asObject(output.hookSpecificOutput);
  const isOneOf = (value: unknown, ...words: unknown[]): boolean => [undefined, null, ...words].includes(value);
  const fail = (rule: string): never => {
    throw new ActiveCliError('callback_failed', `The output of a ${event} hook is not valid: ${rule}.`);
  };
  if (!isOneOf(output.decision, 'approve', 'block')) fail("decision must be 'approve' or 'block'");
  if (!isOneOf(output.permissionDecision) || !isOneOf(specific.permissionDecision, 'allow', 'ask', 'deny')) {
    fail("a tool's decision goes in hookSpecificOutput.permissionDecision, as 'allow', 'ask' or 'deny'");
  }
  for (const [name, value] of [...Object.entries(output), ...Object.entries(specific)]) {
    if (isOneOf(value)) continue;
    if (TEXT_FIELDS.includes(name) && typeof value !== 'string') fail(`${name} must be a string`);
    if (['continue', 'suppressOutput'].includes(name) && typeof value !== 'boolean') fail(`${name} must be a boolean`);
    if (['updatedInput', 'hookSpecificOutput'].includes(name) && !isObject(value)) fail(`${name} must be an object`);
  }
}

/** The output as the CLI takes it, which is with the event's name and with no field that is `null`. */
export function toWireOutput(event: string, { hookSpecificOutput, ...general }: JsonObject): JsonObject {
  if (!isObject(hookSpecificOutput)) return withoutNulls(general);
  return {
    ...withoutNulls(general),
    hookSpecificOutput: { ...withoutNulls(hookSpecificOutput), hookEventName: event },
  };
}

function withoutNulls(fields: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));
}
