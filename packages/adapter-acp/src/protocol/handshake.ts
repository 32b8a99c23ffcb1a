import type { JsonObject } from '@activecli/events';
import { asObject, isObject } from '@activecli/events/wire';
import { ActiveCliError, type SpawnOptions } from '@activecli/session';
import type { AgentProfile } from '../agent-profile.js';
import { AUTH_REQUIRED, codeOf, type JsonRpc } from './json-rpc.js';

const PROTOCOL_VERSION = 1;

/** Offers neither files nor terminals, so that the agent works in its own process, wherever a spawner put it. */
export async function initialize(rpc: JsonRpc, agent: string): Promise<JsonObject> {
  const reply = await rpc.request('initialize', { protocolVersion: PROTOCOL_VERSION, clientCapabilities: {} });
  if (reply.protocolVersion === PROTOCOL_VERSION) return reply;
  const message = `${agent} speaks version ${reply.protocolVersion} of the Agent Client Protocol. Use a release that speaks version ${PROTOCOL_VERSION}.`;
  throw new ActiveCliError('unsupported', message);
}

/** Starts or reopens the conversation. @param onOpen - Runs before any later line is read. */
export async function openSession(
  rpc: JsonRpc,
  profile: AgentProfile,
  capabilities: JsonObject,
  { workingDirectory, resume, sessionId }: SpawnOptions,
  onOpen: (session: JsonObject) => void,
): Promise<void> {
  const params = { cwd: workingDirectory, mcpServers: mcpServersFor(profile, capabilities) };
  if (!resume) {
    await rpc.request('session/new', params, onOpen);
    return;
  }
  const canResume = isObject(asObject(capabilities.sessionCapabilities).resume);
  if (!canResume && capabilities.loadSession !== true) {
    throw new ActiveCliError('unsupported', `${profile.name} can't reopen a conversation. Start a new one.`);
  }
  try {
    const method = canResume ? 'session/resume' : 'session/load';
    await rpc.request(method, { ...params, sessionId }, (session) => onOpen({ ...session, sessionId }));
  } catch (error) {
    // Agents agree on no code for an unknown id.
    if (!(error instanceof ActiveCliError) || codeOf(error) === AUTH_REQUIRED) throw error;
    const message = `Conversation ${sessionId} could not be resumed. Check the id and the directory, or start a new one. ${error.message}`;
    throw new ActiveCliError('session_not_found', message, { cause: error.cause });
  }
}

function mcpServersFor({ name: agent, mcpServers }: AgentProfile, capabilities: JsonObject): JsonObject[] {
  return Object.entries(mcpServers).map(([name, server]) => {
    if ('command' in server) return { name, command: server.command, args: server.args ?? [], env: pairs(server.env) };
    if (asObject(capabilities.mcpCapabilities)[server.type] !== true) {
      throw new ActiveCliError('unsupported', `${agent} can't reach the MCP server "${name}" over ${server.type}.`);
    }
    return { name, type: server.type, url: server.url, headers: pairs(server.headers) };
  });
}

function pairs(table: Readonly<Record<string, string>> = {}): JsonObject[] {
  return Object.entries(table).map(([name, value]) => ({ name, value }));
}
