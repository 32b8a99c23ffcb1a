import type { JsonObject } from '@activecli/events';
import { asObject, asString } from '@activecli/events/wire';
import { patternsFor, type Rule } from './rules.js';

/** The agents that the preset defines, which opencode offers as modes. Its own edit and run commands unasked. */
export const AGENTS = { ask: 'activecli-ask', plan: 'activecli-plan', noMode: 'activecli' } as const;

/** These ask only so that the adapter can check their paths, since opencode follows links and searches secrets files. */
const LOOKING = ['read', 'grep', 'glob', 'list'];

/** A subagent's requests never reach the client, and hang the turn. */
const NEVER = { task: 'deny', plan_enter: 'deny' } as const;

/** What the adapter needs of the agents. */
export interface AgentNeeds {
  /** Whether it has a workspace's rules to apply, with no mode too. */
  readonly mustSeeAll: boolean;
  /** Whether the agent that asks stands in for the user's own, whose allow rules the adapter then applies. */
  readonly approvesAsUser: boolean;
  /** Whether a rule of the host's may be about the list of tasks. */
  readonly mustSeeTodos: boolean;
  /** The model's names for the host's tools. */
  readonly hostTools: readonly string[];
}

/**
 * The settings that define those agents. An agent's rules come after the user's, so each repeats them: one that denies or
 * asks stands, and one that allows asks too, except with no mode.
 */
export function agentSettings(users: JsonObject, rules: readonly Rule[], needs: AgentNeeds): JsonObject {
  const { mustSeeAll, approvesAsUser, mustSeeTodos, hostTools } = needs;
  const unasked = ['question', ...hostTools].map((name) => [name, patternsFor(rules, name, 'allow', 'allow')]);
  const named = [...new Set(rules.map(({ permission }) => permission))].filter((name) => name !== '*');
  const todos = mustSeeTodos ? 'ask' : 'allow';
  const agentWith = (others: string, allow: string): JsonObject => {
    // A call that leaves the workspace asks anyway, with its paths, unless the user's rule lets it run.
    const outside =
      (allow === 'allow' || approvesAsUser) && rules.some(({ action }) => action === 'allow') ? 'ask' : 'allow';
    const entries = [
      ...(others === 'deny'
        ? [['*', 'deny']]
        : ['*', ...named].map((name) => [name, patternsFor(rules, name, others, allow)])),
      ...LOOKING.map((name) => [name, patternsFor(rules, name, 'ask', 'ask')]),
      ['todowrite', patternsFor(rules, 'todowrite', todos, todos)],
      ...unasked,
      ['plan_exit', others === 'deny' ? 'allow' : 'deny'],
      ['external_directory', patternsFor(rules, 'external_directory', outside, 'allow')],
      ...Object.entries(NEVER),
    ];
    // An entry that is named again must move to the end.
    const last = entries.filter(([name], index) => entries.findLastIndex(([other]) => other === name) === index);
    return { mode: 'primary', permission: Object.fromEntries(last) };
  };
  const likeUsers = (agent: string): JsonObject => {
    const { disable, hidden, name, tools, ...settings } = asObject(asObject(users.agent)[agent]);
    return settings;
  };
  const chosen = asString(users.default_agent) ?? 'build';
  const keepsChosen = chosen !== 'build' && !mustSeeAll;
  return {
    default_agent: keepsChosen ? chosen : AGENTS.noMode,
    agent: {
      [AGENTS.ask]: { ...(approvesAsUser && likeUsers(chosen)), ...agentWith('ask', 'ask') },
      [AGENTS.plan]: agentWith('deny', 'ask'),
      [AGENTS.noMode]: { ...likeUsers('build'), ...agentWith('ask', mustSeeAll ? 'ask' : 'allow') },
      ...(keepsChosen && {
        [chosen]: { permission: { ...Object.fromEntries(unasked), task: 'deny', plan_exit: 'deny' } },
      }),
    },
  };
}
