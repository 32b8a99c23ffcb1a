import type { JsonObject } from '@activecli/events';
import { asObject, asObjects, asString } from '@activecli/events/wire';
import { ActiveCliError, type ConnectionHost, type SpawnOptions } from '@activecli/session';
import type { JsonRpc } from '@activecli/session/adapter';
import { mcpConfigOf } from '../controls/mcp.js';
import { askingMcpServers, UNASKED_TOOLS_OFF } from '../modes/guard.js';
import { guardHooks } from '../modes/hooks.js';
import { needsGuard, threadPolicyFor } from '../modes/policy.js';
import type { CodexAdapterOptions } from '../options.js';
import { RolloutFiles } from '../store/rollout-files.js';
import { StoreSync } from '../store/store-sync.js';

/** The release that the modes were tested on. An earlier one ignores a setting that it doesn't know. */
const OLDEST_VERSION = '0.177.0';

/** What was learned and set up while a thread was opened. */
export interface Handshake {
  /** The reply to `initialize`. */
  readonly server: JsonObject;
  /** The settings in force in the working directory. */
  readonly config: JsonObject;
  /** The reply that opened the thread. */
  readonly opened: JsonObject;
  /** Whether the thread asks about every call. */
  readonly isGuarded: boolean;
  /** `null` unless the host has set a store. */
  readonly store: StoreSync | null;
}

/** Greets Codex, restores what the store has, and starts, resumes or forks the thread. */
export async function shakeHands(rpc: JsonRpc, host: ConnectionHost, adapter: CodexAdapterOptions): Promise<Handshake> {
  const { options, transcript } = host;
  const server = await initialize(rpc);
  const store = transcript && new StoreSync(host, transcript, new RolloutFiles(rpc, String(server.codexHome)));
  if (options.sessionId !== null) await store?.restore(options.sessionId);
  // Codex resolves a relative folder against its own, which is the working directory.
  const read = await rpc.request('config/read', { cwd: '.', includeLayers: true });
  const config = asObject(read.config);
  const isGuarded = needsGuard(options.permissionMode, options.gate !== null);
  const usersServers = asObject(config.mcp_servers);
  const ownServers = mcpConfigOf(adapter.mcpServers ?? {}, usersServers, isGuarded);
  const guard = isGuarded && {
    ...UNASKED_TOOLS_OFF,
    'hooks.state': await guardHooks(rpc, asObjects(read.layers), server.platformFamily === 'unix'),
  };
  const opened = await openThread(rpc, options, {
    ...threadPolicyFor(options.permissionMode, isGuarded, options.resume ? config : undefined),
    model: options.model,
    developerInstructions: adapter.instructions,
    config: {
      // With a goal, Codex starts turn after turn that no prompt asked for, on a resume too.
      'features.goals': false,
      mcp_servers: { ...(isGuarded && askingMcpServers(usersServers)), ...ownServers },
      ...guard,
    },
  });
  return { server, config, opened, isGuarded, store };
}

async function initialize(rpc: JsonRpc): Promise<JsonObject> {
  const clientInfo = { name: 'activecli', title: 'ActiveCli', version: '1' };
  const server = await rpc.request('initialize', { clientInfo, capabilities: { experimentalApi: true } });
  const version = /\/(\d+\.\d+\.\d+)/.exec(asString(server.userAgent) ?? '')?.[1];
  if (version === undefined || version.localeCompare(OLDEST_VERSION, 'en', { numeric: true }) < 0) {
    const message = `This is Codex ${version ?? 'of an unknown version'}, and ActiveCli needs ${OLDEST_VERSION} or later. Update it.`;
    throw new ActiveCliError('unsupported', message);
  }
  rpc.notify('initialized');
  return server;
}

async function openThread(rpc: JsonRpc, options: SpawnOptions, params: JsonObject): Promise<JsonObject> {
  // Given a `cwd`, `thread/start` trusts that folder and writes so in the user's `config.toml`. The other two don't.
  if (!options.resume) return rpc.request('thread/start', params);
  const method = options.fork ? 'thread/fork' : 'thread/resume';
  try {
    return await rpc.request(method, { ...params, threadId: options.sessionId, cwd: '.', excludeTurns: true });
  } catch (error) {
    throw explained(error, options.sessionId);
  }
}

/** Codex has one error code for every thread that it can't open. */
function explained(cause: unknown, id: string | null): unknown {
  if (/no rollout found|invalid (session|thread) id/.test(String(cause))) {
    const message = `Codex has no conversation "${id}". Check the id and CODEX_HOME, or start a new one.`;
    return new ActiveCliError('session_not_found', message, { cause });
  }
  if (!String(cause).includes('active writer')) return cause;
  const message = `Another Codex process has the conversation "${id}" open. End it, or fork the conversation.`;
  return new ActiveCliError('session_busy', message, { cause });
}
