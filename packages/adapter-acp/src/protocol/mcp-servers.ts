import { isAbsolute } from 'node:path';
import type { JsonObject } from '@activecli/events';
import { asObject } from '@activecli/events/wire';
import { ActiveCliError, type SpawnOptions } from '@activecli/session';
import { findExecutable, spawnerOptionsOf } from '@activecli/session/adapter';
import type { AgentProfile } from '../agent-profile.js';

/** The profile's MCP servers and some more, in the protocol's words. @throws `unsupported` or `invalid_option` */
export function mcpServersFor(
  profile: AgentProfile,
  more: AgentProfile['mcpServers'],
  capabilities: JsonObject,
  options: SpawnOptions,
): JsonObject[] {
  return Object.entries({ ...profile.mcpServers, ...more }).map(([name, server]) => {
    if ('command' in server) {
      const env = { ...spawnerOptionsOf(options.spawner, options, profile.env).env, ...server.env };
      // The protocol wants an absolute path. With a spawner the agent's disk can't be searched.
      const isKept = isAbsolute(server.command) || options.spawner !== null;
      const command = isKept ? server.command : findExecutable(server.command, { cwd: options.workingDirectory, env });
      if (command !== undefined) return { name, command, args: server.args ?? [], env: pairs(server.env) };
      const message = `The command of the MCP server "${name}" was not found. Give its absolute path.`;
      throw new ActiveCliError('invalid_option', message);
    }
    if (asObject(capabilities.mcpCapabilities)[server.type] !== true) {
      throw new ActiveCliError(
        'unsupported',
        `${profile.name} can't reach the MCP server "${name}" over ${server.type}.`,
      );
    }
    return { name, type: server.type, url: server.url, headers: pairs(server.headers) };
  });
}

function pairs(table: Readonly<Record<string, string>> = {}): JsonObject[] {
  return Object.entries(table).map(([name, value]) => ({ name, value }));
}
