import { asObjects, asString } from '@activecli/events/wire';
import type { McpServerStatus } from '@activecli/session';
import type { RunningCli } from '../protocol/running-cli.js';

const STATUSES: ReadonlyMap<unknown, McpServerStatus['status']> = new Map([
  ['pending', 'pending'],
  ['connected', 'connected'],
  ['disabled', 'disabled'],
  ['needs-auth', 'needs_auth'],
]);

/** Lists the servers without their configuration, which the CLI's reply has and which holds secrets. */
export async function mcpStatus({ control }: RunningCli): Promise<McpServerStatus[]> {
  const { mcpServers } = await control.request('mcp_status');
  return asObjects(mcpServers).map((server) => ({
    name: String(server.name),
    status: STATUSES.get(server.status) ?? 'failed',
    error: asString(server.error),
    tools: asObjects(server.tools).map((tool) => String(tool.name)),
  }));
}
