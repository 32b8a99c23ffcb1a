import { ActiveCliError, type SpawnOptions } from '@activecli/session';
import { nameOfRule, refuseServersLikeHostTools, restrictionsOf } from '@activecli/session/adapter';
import type { ClaudeAdapterOptions } from './options.js';

/** The first is a turn's answer, and the model API runs the second by itself. */
const UNJUDGED_TOOL = /^(StructuredOutput|advisor)$/i;

/** @throws `unsupported` for a rule that the CLI can't be held to, and `invalid_option` for a server's name that is taken. */
export function checkSpawnOptions({ mcpServers = {} }: ClaudeAdapterOptions, options: SpawnOptions): void {
  refuseServersLikeHostTools(options, Object.keys(mcpServers));
  const rule = restrictionsOf(options.rules).find((each) => 'tool' in each && UNJUDGED_TOOL.test(each.tool));
  if (rule === undefined) return;
  const message = `Claude Code can't be held to the rule ${nameOfRule(rule)}, since it never asks about that tool.`;
  throw new ActiveCliError('unsupported', message);
}
