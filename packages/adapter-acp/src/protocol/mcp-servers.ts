import { existsSync, statSync } from 'node:fs';
import { basename, delimiter, isAbsolute, resolve } from 'node:path';
import type { JsonObject } from '@activecli/events';
import { asObject } from '@activecli/events/wire';
import { ActiveCliError, type SpawnOptions } from '@activecli/session';
import { type AgentProfile, type Environment, environmentOf } from '../agent-profile.js';

/** The MCP servers in the protocol's words. @throws `unsupported` or `invalid_option` */
export function mcpServersFor(profile: AgentProfile, capabilities: JsonObject, options: SpawnOptions): JsonObject[] {
  return Object.entries(profile.mcpServers ?? {}).map(([name, server]) => {
    if ('command' in server) {
      const env = { ...environmentOf(profile, options), ...server.env };
      const command = absoluteCommand(server.command, env, options);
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

/** The protocol wants an absolute path. With a spawner the agent's disk can't be searched, so the command stays as given. */
function absoluteCommand(command: string, env: Environment, options: SpawnOptions): string | undefined {
  if (isAbsolute(command) || options.spawner !== null) return command;
  const folders = basename(command) === command ? (env.PATH ?? env.Path ?? '').split(delimiter).filter(Boolean) : ['.'];
  const endings = process.platform === 'win32' ? ['.exe', '.cmd', '.bat', ''] : [''];
  return folders
    .flatMap((folder) => endings.map((ending) => resolve(options.workingDirectory, folder, command + ending)))
    .find((file) => existsSync(file) && statSync(file).isFile());
}

function pairs(table: Readonly<Record<string, string>> = {}): JsonObject[] {
  return Object.entries(table).map(([name, value]) => ({ name, value }));
}
