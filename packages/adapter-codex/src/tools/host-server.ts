import type { JsonObject } from '@activecli/events';
import { HOST_TOOL_SERVER } from '@activecli/events/wire';
import { ActiveCliError, type ConnectionHost } from '@activecli/session';
import { refuseServersLikeHostTools } from '@activecli/session/adapter';
import { transportOf } from '../controls/mcp.js';
import { relayConfigOf } from './relay.js';

const SETTINGS: JsonObject = {
  // No thread opens without the tools.
  required: true,
  // The session judges each call as it arrives.
  default_tools_approval_mode: 'approve',
  // The model would otherwise have to search for them.
  omit_tools_from: ['deferred'],
  // A tool may wait for a person.
  tool_timeout_sec: 365 * 24 * 60 * 60,
};

/**
 * The entry of `mcp_servers` for the host's tools, if it has any. Codex's own `dynamicTools` would not do: a subagent
 * does not get them, and a resume can't change them.
 *
 * @param otherNames - Those of the user's and the host's other servers.
 * @param obstacle - Why the relay can't work, if it can't. The tools are then served on loopback.
 */
export async function hostServerOf(
  { hostTools, options }: ConnectionHost,
  otherNames: readonly string[],
  obstacle: string | null,
): Promise<JsonObject> {
  if (hostTools === null) return {};
  refuseServersLikeHostTools(options, otherNames);
  if (obstacle !== null && options.spawner?.remote) {
    throw new ActiveCliError('unsupported', `Codex can't reach hostTools through a remote spawner ${obstacle}.`);
  }
  const transport = obstacle === null ? await relayConfigOf(hostTools) : transportOf(await hostTools.listen());
  return { [HOST_TOOL_SERVER]: { ...transport, ...SETTINGS } };
}
