import type { JsonObject } from '@activecli/events';
import { asObject, asObjects, asString, isObject } from '@activecli/events/wire';
import { ActiveCliError, type ConnectionHost, PermissionMode, type SpawnOptions } from '@activecli/session';
import type { JsonRpc, Workspace } from '@activecli/session/adapter';
import { mcpConfigOf } from '../controls/mcp.js';
import { ALWAYS_OFF, askingMcpServers, UNASKED_READS_OFF, UNASKED_TOOLS_OFF } from '../modes/guard.js';
import { hookStateFor } from '../modes/hooks.js';
import { Policy } from '../modes/policy.js';
import type { CodexAdapterOptions } from '../options.js';
import { RolloutFiles } from '../store/rollout-files.js';
import { StoreSync } from '../store/store-sync.js';
import { instructionsToGive } from '../workspace/instructions.js';
import { type ProjectRule, readProjectRules } from '../workspace/project-rules.js';
import { unloadedFolders } from '../workspace/trust.js';

/** The release that the modes were tested on. An earlier one ignores a setting that it doesn't know. */
const OLDEST_VERSION = '0.159.0';

/** What was learned and set up while a thread was opened. */
export interface Handshake {
  /** The reply to `initialize`. */
  readonly server: JsonObject;
  /** The settings in force in the working directory. */
  readonly config: JsonObject;
  /** The reply that opened the thread. */
  readonly opened: JsonObject;
  readonly workspace: Workspace;
  readonly policy: Policy;
  /** The workspace's rules that forbid or ask, where Codex does not load them. */
  readonly rules: readonly ProjectRule[];
  readonly files: RolloutFiles;
  /** `null` unless the host has set a store. */
  readonly store: StoreSync | null;
}

/** Greets Codex, restores what the store has, and starts, resumes or forks the thread. */
export async function shakeHands(rpc: JsonRpc, host: ConnectionHost, adapter: CodexAdapterOptions): Promise<Handshake> {
  const { options, transcript } = host;
  const server = await initialize(rpc);
  const files = new RolloutFiles(rpc, String(server.codexHome), options);
  const store = transcript && new StoreSync(host, transcript, files);
  if (options.sessionId !== null) await store?.restore(options.sessionId);
  // Codex resolves a relative folder against its own, which is the working directory.
  const read = await rpc.request('config/read', { cwd: '.', includeLayers: true });
  const [config, layers] = [asObject(read.config), asObjects(read.layers)];
  const workspace = host.context.findings as Workspace;
  const isTrustForced = adapter.trustWorkspace !== undefined;
  const unloaded = unloadedFolders(layers);
  workspace.leaveOutUntrusted(unloaded, isTrustForced ? undefined : 'Codex');
  const rules = await readProjectRules(workspace, unloaded);
  const policy = new Policy({ workspace, config, isTrustForced, mayRefuse: options.gate !== null || rules.length > 0 });
  const { isGuarded } = policy;
  const projects = await instructionsToGive(workspace, config);
  const added = [adapter.instructions, projects].filter(Boolean);
  const usersServers = asObject(config.mcp_servers);
  const ownServers = mcpConfigOf(adapter.mcpServers ?? {}, usersServers, isGuarded);
  const opened = await openThread(rpc, options, {
    ...policy.forThread,
    model: options.model,
    // This replaces the user's own.
    developerInstructions:
      added.length > 0 ? [config.developer_instructions, ...added].filter(Boolean).join('\n\n') : null,
    config: {
      ...ALWAYS_OFF,
      ...announcedRetries(config),
      ...(policy.mode !== PermissionMode.BYPASS && UNASKED_READS_OFF),
      ...(isGuarded && UNASKED_TOOLS_OFF),
      ...(projects !== null && { project_doc_max_bytes: 0 }),
      ...policy.settings,
      mcp_servers: { ...(isGuarded && askingMcpServers(usersServers)), ...ownServers },
      'hooks.state': await hookStateFor(rpc, layers, policy, server.platformFamily === 'unix'),
    },
  });
  return { server, config, opened, workspace, policy, rules, files, store };
}

/**
 * Codex retries a model call on two levels, and tells only of the outer. The inner one obeys a `retry-after` of any
 * length, so it is turned off unless the user has set it. The providers that Codex has built in take no such setting.
 */
function announcedRetries({ model_provider: name, model_providers: providers }: JsonObject): JsonObject {
  const provider = asObject(providers)[String(name)];
  if (!isObject(provider) || typeof provider.request_max_retries === 'number') return {};
  return { model_providers: { [String(name)]: { request_max_retries: 0 } } };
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
