import { ActiveCliError, type SpawnOptions } from '@activecli/session';
import { nameOfRule, readingsOf, restrictionsOf } from '@activecli/session/adapter';

/**
 * For an agent that has no preset. All that is known of its asking mode is that edits ask, and commands that do more than
 * read. Rules on reading are the session's to refuse.
 *
 * @throws `unsupported` for a `deny` or `ask` rule about any other call.
 */
export async function refuseUnheldRules(agent: string, { rules, hostTools }: SpawnOptions): Promise<void> {
  for (const rule of restrictionsOf(rules, 'command', 'fetch', 'tool')) {
    if ('tool' in rule && Object.hasOwn(hostTools ?? {}, rule.tool)) continue;
    if ('command' in rule && (await readingsOf(rule.command)) === null) continue;
    const message = `${agent} can't be held to the rule ${nameOfRule(rule)}, since it may make such a call without asking. Put the rule in the agent's own settings.`;
    throw new ActiveCliError('unsupported', message);
  }
}
