import type { JsonObject } from '@activecli/events';
import { asObject, asString } from '@activecli/events/wire';
import type { McpServerStatus } from '@activecli/session';
import { invalidOption, type McpServerConfig } from '@activecli/session/adapter';

const STATUSES: ReadonlyMap<unknown, McpServerStatus['status']> = new Map([
  ['connected', 'connected'],
  ['failed', 'failed'],
  ['cancelled', 'failed'],
  ['disabled', 'disabled'],
  ['authenticationRequired', 'needs_auth'],
]);

/**
 * The host's servers as Codex's `mcp_servers`.
 *
 * @throws `invalid_option` for a name that one of the user's has, since Codex would merge the two.
 */
export function mcpConfigOf(
  servers: Readonly<Record<string, McpServerConfig>>,
  usersServers: JsonObject,
  asksAboutAll: boolean,
): JsonObject {
  const entries = Object.entries(servers).map(([name, server]): [string, JsonObject] => {
    if (Object.hasOwn(usersServers, name)) {
      throw invalidOption(`Codex's settings already have an MCP server "${name}". Rename yours.`);
    }
    return [name, { ...transportOf(server), ...(asksAboutAll && { default_tools_approval_mode: 'prompt' }) }];
  });
  return Object.fromEntries(entries);
}

/** How Codex is to reach a server. */
export function transportOf(server: McpServerConfig): JsonObject {
  return 'url' in server
    ? { url: server.url, http_headers: server.headers }
    : { command: server.command, args: server.args, env: server.env };
}

/** Reads one entry of `mcpServerStatus/list`. */
export function readMcpStatus({ name, runtimeStatus, toolsError, tools }: JsonObject): McpServerStatus {
  return {
    name: asString(name) ?? '',
    status: STATUSES.get(runtimeStatus) ?? 'pending',
    error: asString(toolsError),
    tools: Object.keys(asObject(tools)).sort(),
  };
}
