import type { JsonObject } from '@activecli/events';
import { asObject, asObjects, isObject } from '@activecli/events/wire';
import { ActiveCliError, type ConnectionHost, PermissionMode, type SpawnOptions } from '@activecli/session';
import type { JsonRpc, Workspace } from '@activecli/session/adapter';
import { mcpConfigOf } from '../controls/mcp.js';
import { ALWAYS_OFF, askingMcpServers, UNASKED_READS_OFF, UNASKED_TOOLS_OFF } from '../modes/guard.js';
import { hookStateFor } from '../modes/hooks.js';
import { settingsForRules } from '../modes/host-rules.js';
import { Policy } from '../modes/policy.js';
import type { CodexAdapterOptions } from '../options.js';
import { RolloutFiles } from '../store/rollout-files.js';
import { StoreSync } from '../store/store-sync.js';
import { hostServerOf } from '../tools/host-server.js';
import { has, lacks, versionOf } from '../versions.js';
import { instructionsToGive } from '../workspace/instructions.js';
import { type ProjectRule, readProjectRules } from '../workspace/project-rules.js';
import { unloadedFolders } from '../workspace/trust.js';

/** What Codex says of itself before any thread is open. */
export interface Greeting {
  /** The reply to `initialize`. */
  readonly server: JsonObject;
  readonly version: string;
  /** The settings in force in the working directory. */
  readonly config: JsonObject;
  /** Where those come from, strongest first. */
  readonly layers: readonly JsonObject[];
}

/** What was learned and set up while a thread was opened. */
export interface Handshake extends Greeting {
  /** The reply that opened the thread. */
  readonly opened: JsonObject;
  readonly workspace: Workspace;
  readonly policy: Policy;
  /** The workspace's rules that forbid or ask, where Codex does not load them. */
  readonly rules: readonly ProjectRule[];
  /** The thread's `developerInstructions`, and the host's part of them. `null` if the host has given none. */
  readonly instructions: { readonly whole: string; readonly hosts: string } | null;
  readonly files: RolloutFiles;
  /** `null` unless the host has set a store. */
  readonly store: StoreSync | null;
}

/** @throws `unsupported` for a release that is too old. */
export async function greet(rpc: JsonRpc): Promise<Greeting> {
  const clientInfo = { name: 'activecli', title: 'ActiveCli', version: '1' };
  const server = await rpc.request('initialize', { clientInfo, capabilities: { experimentalApi: true } });
  const version = versionOf(server);
  rpc.notify('initialized');
  // Codex resolves a relative folder against its own, which is the working directory.
  const { config, layers } = await rpc.request('config/read', { cwd: '.', includeLayers: true });
  return { server, version, config: asObject(config), layers: asObjects(layers) };
}

/** Restores what the store has, and starts, resumes or forks the thread. */
export async function shakeHands(
  rpc: JsonRpc,
  host: ConnectionHost,
  adapter: CodexAdapterOptions,
  greeting: Greeting,
): Promise<Handshake> {
  const { options, transcript } = host;
  const { server, config, layers } = greeting;
  const isPosix = server.platformFamily === 'unix';
  const files = new RolloutFiles(rpc, String(server.codexHome), options);
  const store = transcript && new StoreSync(host, transcript, files);
  if (options.sessionId !== null) await store?.restore(options.sessionId);
  const workspace = host.context.findings as Workspace;
  const isTrustForced = adapter.trustWorkspace !== undefined;
  const unloaded = unloadedFolders(layers);
  workspace.leaveOutUntrusted(unloaded, isTrustForced ? undefined : 'Codex');
  const rules = await readProjectRules(workspace, unloaded);
  const policy = new Policy({ workspace, config, isTrustForced, mayRefuse: options.gate !== null || rules.length > 0 });
  const { isGuarded } = policy;
  const projects = await instructionsToGive(workspace, config);
  const hosts = adapter.appendSystemPrompt;
  const whole = [config.developer_instructions, hosts, projects].filter(Boolean).join('\n\n');
  const usersServers = asObject(config.mcp_servers);
  const ownServers = mcpConfigOf(adapter.mcpServers ?? {}, usersServers, isGuarded);
  const serverNames = Object.keys({ ...usersServers, ...ownServers });
  const hostServer = await hostServerOf(host, serverNames, obstacleToRelay(policy, isPosix));
  const opened = await openThread(rpc, options, greeting.version, {
    ...policy.forThread,
    model: options.model,
    // This replaces the user's own.
    developerInstructions: hosts || projects ? whole : null,
    config: {
      ...ALWAYS_OFF,
      ...announcedRetries(config),
      ...(policy.mode !== PermissionMode.BYPASS && UNASKED_READS_OFF),
      ...(isGuarded && UNASKED_TOOLS_OFF),
      ...(projects !== null && { project_doc_max_bytes: 0 }),
      ...settingsForRules(options.rules),
      ...policy.settings,
      mcp_servers: { ...(isGuarded && askingMcpServers(usersServers)), ...ownServers, ...hostServer },
      'hooks.state': await hookStateFor(rpc, layers, policy, isPosix),
    },
  });
  const instructions = hosts ? { whole, hosts } : null;
  return { ...greeting, opened, workspace, policy, rules, instructions, files, store };
}

function obstacleToRelay({ declinesQuestions }: Policy, isPosix: boolean): string | null {
  if (!isPosix) return 'on a system with no POSIX shell';
  return declinesQuestions ? "while the user's approval_policy declines every request. Choose a permissionMode" : null;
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

async function openThread(
  rpc: JsonRpc,
  options: SpawnOptions,
  version: string,
  params: JsonObject,
): Promise<JsonObject> {
  const stored = { threadId: options.sessionId, cwd: '.', excludeTurns: true };
  try {
    // Given a `cwd`, `thread/start` trusts that folder and writes so in the user's `config.toml`. The other two don't.
    if (!options.resume) return await rpc.request('thread/start', params);
    return await rpc.request(options.fork ? 'thread/fork' : 'thread/resume', { ...params, ...stored });
  } catch (error) {
    throw explained(error, options.sessionId, version);
  }
}

/** Codex has one error code for every thread that it can't open. */
function explained(cause: unknown, id: string | null, version: string): unknown {
  if (!has(version, 'deniedFiles') && String(cause).includes("bwrap: Can't write data to file")) {
    return lacks(version, 'deniedFiles', 'A permission profile that denies these files');
  }
  if (/no rollout found|invalid (session|thread) id/.test(String(cause))) {
    const message = `Codex has no conversation "${id}". Check the id and CODEX_HOME, or start a new one.`;
    return new ActiveCliError('session_not_found', message, { cause });
  }
  if (!String(cause).includes('active writer')) return cause;
  const message = `Another Codex process has the conversation "${id}" open. End it, or fork the conversation.`;
  return new ActiveCliError('session_busy', message, { cause });
}
