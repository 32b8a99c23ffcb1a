import { ActiveCliError, type SpawnOptions } from '@activecli/session';
import { HOST_TOOL_SERVER, invalidOption, nameOfRule, restrictionsOf } from '@activecli/session/adapter';
import type { ClaudeAdapterOptions } from './options.js';

/** The first is a turn's answer, and the model API runs the second by itself. */
const UNJUDGED_TOOL = /^(StructuredOutput|advisor)$/i;

/** @throws `unsupported` for a rule that the CLI can't be held to, and `invalid_option` for a server's name that is taken. */
export function checkSpawnOptions({ mcpServers = {} }: ClaudeAdapterOptions, { hostTools, rules }: SpawnOptions): void {
  if (hostTools !== null && Object.hasOwn(mcpServers, HOST_TOOL_SERVER)) {
    throw invalidOption(`mcpServers.${HOST_TOOL_SERVER} has the name under which hostTools are served. Rename it.`);
  }
  const rule = restrictionsOf(rules).find((each) => 'tool' in each && UNJUDGED_TOOL.test(each.tool));
  if (rule === undefined) return;
  const message = `Claude Code can't be held to the rule ${nameOfRule(rule)}, since it never asks about that tool.`;
  throw new ActiveCliError('unsupported', message);
}
