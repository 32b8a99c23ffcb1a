import { basename } from 'node:path';
import {
  type Adapter,
  type Capabilities,
  type Connection,
  type ConnectionHost,
  type Launch,
  PermissionMode,
  type SpawnOptions,
} from '@activecli/session';
import {
  configPathsIn,
  type LaunchContext,
  PROTECTED_PATHS,
  refuseOtherOpenings,
  refuseServersLikeHostTools,
  type Workspace,
} from '@activecli/session/adapter';
import { type AgentProfile, type Preset, type Site, setupOf } from './agent-profile.js';
import { ModeTable } from './mode-table.js';
import { type AcpAdapterOptions, checkAdapterOptions, checkPresetOptions, type PresetOptions } from './options.js';
import { copilotPreset } from './presets/copilot/preset.js';
import { geminiPreset } from './presets/gemini/preset.js';
import { opencodePreset } from './presets/opencode/preset.js';
import { AcpConnection } from './protocol/connection.js';

/** Drives an agent over the Agent Client Protocol, version 1. One adapter can serve any number of conversations. */
export class AcpAdapter implements Adapter {
  /** The agent's name, for messages. */
  readonly name: string;
  /** ActiveCli's one list, the `protectedPaths` option, and the configuration that `env` names. */
  readonly protectedPaths: readonly string[];
  /** The option of that name. */
  readonly additionalDirectories: readonly string[] | undefined;
  /** A preset's look at the workspace and at its user's settings, before each process. */
  inspect?: (workspace: Workspace) => Promise<unknown>;
  #profile: AgentProfile;

  /** Checks the options. @throws `invalid_option`, or `unsupported` for `trustWorkspace: false`. */
  constructor(options: AcpAdapterOptions) {
    checkAdapterOptions(options);
    const { executable, args = [], name = basename(executable), protectedPaths = [] } = options;
    this.name = name;
    this.protectedPaths = [...PROTECTED_PATHS, ...protectedPaths, ...configPathsIn(options.env ?? {})];
    this.additionalDirectories = options.additionalDirectories && [...options.additionalDirectories];
    const modes = typeof options.modes === 'function' ? options.modes : { ...options.modes };
    this.#profile = {
      ...options,
      name,
      args: [...args],
      protectedPaths: this.protectedPaths,
      additionalDirectories: this.additionalDirectories,
      modes,
    };
  }

  /**
   * The adapter for Gemini CLI. It has every mode but `AUTO`.
   *
   * @throws `invalid_option`
   */
  static gemini(options: PresetOptions = {}): AcpAdapter {
    return AcpAdapter.#of('gemini', geminiPreset, options);
  }

  /**
   * The adapter for opencode. It has every mode but `AUTO`.
   *
   * @throws `invalid_option`
   */
  static opencode(options: PresetOptions = {}): AcpAdapter {
    return AcpAdapter.#of('opencode', opencodePreset, options);
  }

  /**
   * The adapter for GitHub Copilot CLI. It has every mode but `AUTO`.
   *
   * @throws `invalid_option`
   */
  static copilot(options: PresetOptions = {}): AcpAdapter {
    return AcpAdapter.#of('copilot', copilotPreset, options);
  }

  /** What a preset's agent is known to do. Once a process runs, what that advertises counts instead. */
  get capabilities(): Partial<Capabilities> {
    return { hostTools: true, ...this.#profile.capabilities };
  }

  /** The command for one process. The mode, the model and the conversation are set over the protocol. */
  launch(options: SpawnOptions, context?: LaunchContext): Launch {
    // Whether it can resume is known only from its handshake.
    refuseOtherOpenings(this.name, options, { resume: true });
    refuseServersLikeHostTools(options, Object.keys(this.#profile.mcpServers ?? {}));
    const { executable, args = [], env, modes, installHint } = this.#profile;
    // Refuses a mode that the agent lacks before a process is spent on it.
    if (typeof modes !== 'function')
      new ModeTable(this.name, modes).initialRoute(options.permissionMode, options.gate !== null);
    const setup = setupOf(context);
    const more = context?.isOnlyDescribing ? setup.describing : undefined;
    const allArgs = [...args, ...(setup.args ?? []), ...(more?.args ?? [])];
    return { executable, args: allArgs, env: { ...env, ...setup.env, ...more?.env }, installHint };
  }

  /** The protocol state for one process. */
  connect(host: ConnectionHost): Connection {
    return new AcpConnection(this.#profile, host);
  }

  static #of(name: string, presetOf: (options: PresetOptions) => Preset, given: PresetOptions): AcpAdapter {
    checkPresetOptions(name, given);
    const { options, quirks } = presetOf(given);
    const { appendSystemPrompt, ...protocolOptions } = options;
    const adapter = new AcpAdapter(protocolOptions);
    // These two hold for the agent of every preset.
    adapter.#profile = { ...adapter.#profile, ignoresMentions: true, announcesCommands: true, ...quirks };
    adapter.inspect = async (workspace: Workspace): Promise<unknown> =>
      quirks.setUp?.(await siteOf(workspace, options));
    return adapter;
  }
}

/** The preset's own variables come before the host's. */
async function siteOf(workspace: Workspace, { env = {}, appendSystemPrompt }: AcpAdapterOptions): Promise<Site> {
  const { gate, permissionMode } = workspace.options;
  return {
    workspace,
    home: env.HOME ?? workspace.home,
    isGuarded: gate !== null || (permissionMode !== null && permissionMode !== PermissionMode.BYPASS),
    appendSystemPrompt: appendSystemPrompt || undefined,
    variable: async (name) => (name in env ? env[name] || undefined : workspace.disk.variable(name)),
  };
}
