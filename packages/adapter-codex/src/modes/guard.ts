import type { JsonObject } from '@activecli/events';
import { asObject } from '@activecli/events/wire';

/** What no mode wants. */
export const ALWAYS_OFF: JsonObject = {
  // With a goal, Codex starts turn after turn that no prompt asked for, on a resume too.
  'features.goals': false,
  // A snapshot holds the whole environment, in a file that any user can read.
  'features.shell_snapshot': false,
  // With this, a turn whose API can't be reached never ends, whatever the limits on retries.
  'features.unbounded_connection_retries': false,
};

/** This tool shows the model any image on the disk, and never asks. */
export const UNASKED_READS_OFF: JsonObject = { 'features.view_image': false };

/** Settings that take away what Codex does without asking, whatever its policy. */
export const UNASKED_TOOLS_OFF: JsonObject = {
  // With a terminal, an approved shell takes any later command on its input.
  'features.unified_exec_tty': false,
  // The model's provider runs these.
  web_search: 'disabled',
  'features.image_generation': false,
  // These bring tools, servers and hooks with approval settings of their own.
  'features.apps': false,
  'features.plugins': false,
  'features.browser_use': false,
  'features.computer_use': false,
  // This adds the servers that a skill names to the user's `config.toml`.
  'features.skill_mcp_dependency_install': false,
};

/** Settings under which each tool of these MCP servers asks, even one that calls itself read-only. */
export function askingMcpServers(servers: JsonObject): JsonObject {
  return mapValues(servers, ({ tools }) => ({
    default_tools_approval_mode: 'prompt',
    tools: mapValues(asObject(tools), () => ({ approval_mode: 'prompt' })),
  }));
}

function mapValues(table: JsonObject, map: (value: JsonObject) => JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(table).map(([name, value]) => [name, map(asObject(value))]));
}
