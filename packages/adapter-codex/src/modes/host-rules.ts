import type { JsonObject } from '@activecli/events';
import { ActiveCliError, type Rule, type Rules } from '@activecli/session';
import { nameOfRule, restrictionsOf, restrictsTool } from '@activecli/session/adapter';
import { UNASKED_READS_OFF } from './guard.js';

/** The tools that start and direct subagents. Codex asks about none, and turns them off only together. */
const SUBAGENT_TOOLS: readonly string[] = [
  'spawn_agent',
  'send_input',
  'send_message',
  'followup_task',
  'resume_agent',
  'wait_agent',
  'close_agent',
  'interrupt_agent',
  'list_agents',
  'list_agent_models',
];

/** The other tools that Codex never asks about, and that stay on under a gate. */
const UNASKED_TOOLS: readonly string[] = [
  'exec',
  'wait',
  'write_stdin',
  'tool_search',
  'update_plan',
  'sleep',
  'list_mcp_resources',
  'list_mcp_resource_templates',
  'read_mcp_resource',
];

const SUBAGENTS_OFF: JsonObject = {
  'agents.enabled': false,
  'features.multi_agent': false,
  'features.multi_agent_v2': false,
};

/**
 * @param hostsOwn - The names of the host's tools. A rule with such a name is about that tool.
 * @throws `unsupported` for a rule about a tool that Codex neither asks about nor can do without.
 */
export function refuseUnheldRules(rules: Rules | null, hostsOwn: readonly string[]): void {
  const unasked = deniesSubagents(rules) ? UNASKED_TOOLS : [...UNASKED_TOOLS, ...SUBAGENT_TOOLS];
  const rule = restrictionsOf(rules).find((each) => namesAny(each, unasked) && !namesAny(each, hostsOwn));
  if (rule === undefined) return;
  const message = `Codex runs that tool without asking, so it can't be held to the rule ${nameOfRule(rule)}. Remove the rule. To have no subagents, deny spawn_agent.`;
  throw new ActiveCliError('unsupported', message);
}

/** Settings that take away each tool which would go round a rule, beyond those that any gate takes away. */
export function settingsForRules(rules: Rules | null): JsonObject {
  const limitsImages = restrictionsOf(rules).some((rule) => 'read' in rule || restrictsTool(rule, 'view_image'));
  return { ...(limitsImages && UNASKED_READS_OFF), ...(deniesSubagents(rules) && SUBAGENTS_OFF) };
}

function deniesSubagents(rules: Rules | null): boolean {
  return (rules?.deny ?? []).some((rule) => restrictsTool(rule, 'spawn_agent'));
}

function namesAny(rule: Rule, toolNames: readonly string[]): boolean {
  return toolNames.some((name) => restrictsTool(rule, name));
}
