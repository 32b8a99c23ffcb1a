import type { JsonObject } from '@activecli/events';
import { asObject, asString } from '@activecli/events/wire';
import { patternsFor, type Rule } from './rules.js';

/** The agents that the preset defines, which opencode offers as modes. Its own edit and run commands unasked. */
export const AGENTS = { ask: 'activecli-ask', plan: 'activecli-plan', noMode: 'activecli' } as const;

/** These ask only so that the adapter can check their paths, since opencode follows links and searches secrets files. */
const LOOKING = ['read', 'grep', 'glob', 'list'];

/** A subagent's requests never reach the client and hang the turn, and nothing can answer a question. */
const NEVER = { task: 'deny', question: 'deny', plan_enter: 'deny', plan_exit: 'deny' } as const;

/**
 * The settings that define those agents. An agent's rules come after the user's, so each repeats them: one that denies or
 * asks stands, and one that allows asks too, except with no mode.
 *
 * @param mustSeeAll - Whether the adapter has rules of its own to apply, with no mode too.
 */
export function agentSettings(users: JsonObject, rules: readonly Rule[], mustSeeAll: boolean): JsonObject {
  const named = [...new Set(rules.map(({ permission }) => permission))].filter((name) => name !== '*');
  const agentWith = (others: string, allow: string): JsonObject => {
    // A call that leaves the workspace asks anyway, with its paths, unless the user's rule lets it run.
    const outside = allow === 'allow' && rules.some(({ action }) => action === 'allow') ? 'ask' : 'allow';
    const entries = [
      ...(others === 'deny'
        ? [['*', 'deny']]
        : ['*', ...named].map((name) => [name, patternsFor(rules, name, others, allow)])),
      ...LOOKING.map((name) => [name, patternsFor(rules, name, 'ask', 'ask')]),
      ['todowrite', patternsFor(rules, 'todowrite', 'allow', 'allow')],
      ['external_directory', patternsFor(rules, 'external_directory', outside, 'allow')],
      ...Object.entries(NEVER),
    ];
    // An entry that is named again must move to the end.
    const last = entries.filter(([name], index) => entries.findLastIndex(([other]) => other === name) === index);
    return { mode: 'primary', permission: Object.fromEntries(last) };
  };
  const { disable, hidden, name, tools, ...build } = asObject(asObject(users.agent).build);
  const chosen = asString(users.default_agent) ?? 'build';
  const keepsChosen = chosen !== 'build' && !mustSeeAll;
  return {
    default_agent: keepsChosen ? chosen : AGENTS.noMode,
    agent: {
      [AGENTS.ask]: agentWith('ask', 'ask'),
      [AGENTS.plan]: agentWith('deny', 'ask'),
      [AGENTS.noMode]: { ...build, ...agentWith('ask', mustSeeAll ? 'ask' : 'allow') },
      ...(keepsChosen && { [chosen]: { permission: { task: 'deny' } } }),
    },
  };
}
