import { basename } from 'node:path';
import {
  ActiveCliError,
  type Adapter,
  type Capabilities,
  type Connection,
  type ConnectionHost,
  type Launch,
  type SpawnOptions,
} from '@activecli/session';
import { type AgentProfile, environmentOf, type Preset } from './agent-profile.js';
import { ModeTable } from './mode-table.js';
import {
  type AcpAdapterOptions,
  type CopilotOptions,
  checkAdapterOptions,
  checkPresetOptions,
  type GeminiOptions,
  type OpencodeOptions,
} from './options.js';
import { copilotPreset } from './presets/copilot.js';
import { geminiPreset } from './presets/gemini.js';
import { opencodePreset } from './presets/opencode.js';
import { AcpConnection } from './protocol/connection.js';

/** Drives an agent over the Agent Client Protocol, version 1. One adapter can serve any number of conversations. */
export class AcpAdapter implements Adapter {
  /** The agent's name, for messages. */
  readonly name: string;
  /** Files and folders in a workspace that configure the agent. */
  readonly protectedPaths: readonly string[];
  #profile: AgentProfile;

  /** Checks the options. @throws `invalid_option` for a wrong or unknown option. */
  constructor(options: AcpAdapterOptions) {
    checkAdapterOptions(options);
    const { executable, args = [], name = basename(executable), protectedPaths = [] } = options;
    this.name = name;
    this.protectedPaths = [...protectedPaths];
    const modes = new ModeTable(name, options.modes);
    this.#profile = { ...options, name, args: [...args], protectedPaths: this.protectedPaths, modes };
  }

  /**
   * The adapter for Gemini CLI. It has every mode but `AUTO`.
   *
   * @throws `invalid_option`, or `unsupported` for `mcpServers` without `trustWorkspace: true`.
   */
  static gemini(options: GeminiOptions = {}): AcpAdapter {
    checkPresetOptions('gemini', options);
    return AcpAdapter.#of(geminiPreset(options));
  }

  /**
   * The adapter for opencode. It has every mode but `AUTO`.
   *
   * @throws `invalid_option`
   */
  static opencode(options: OpencodeOptions = {}): AcpAdapter {
    checkPresetOptions('opencode', options);
    return AcpAdapter.#of(opencodePreset(options));
  }

  /**
   * The adapter for GitHub Copilot CLI. It has every mode but `AUTO`.
   *
   * @throws `invalid_option`
   */
  static copilot(options: CopilotOptions = {}): AcpAdapter {
    checkPresetOptions('copilot', options);
    return AcpAdapter.#of(copilotPreset(options));
  }

  /** What a preset's agent is known to do. Once a process runs, what that advertises counts instead. */
  get capabilities(): Partial<Capabilities> {
    return this.#profile.capabilities ?? {};
  }

  /** The command for one process. The mode, the model and the conversation are set over the protocol. */
  launch(options: SpawnOptions): Launch {
    if (options.fork) {
      throw new ActiveCliError('unsupported', `${this.name} can't fork a conversation. Resume it, or start a new one.`);
    }
    if (options.sessionId !== null && !options.resume) {
      const message = `${this.name} picks the id of a new conversation itself. Leave sessionId out, and read it once the process is ready.`;
      throw new ActiveCliError('unsupported', message);
    }
    const { executable, args = [], env, modes, prepareLaunch, installHint } = this.#profile;
    // Refuses a mode that the agent lacks before a process is spent on it.
    modes.initialRoute(options.permissionMode, options.gate !== null);
    const prepared = prepareLaunch?.(options, environmentOf(this.#profile, options));
    return { executable, args, env: { ...env, ...prepared }, installHint };
  }

  /** The protocol state for one process. */
  connect(host: ConnectionHost): Connection {
    return new AcpConnection(this.#profile, host);
  }

  static #of({ options, quirks }: Preset): AcpAdapter {
    const adapter = new AcpAdapter(options);
    adapter.#profile = { ...adapter.#profile, ...quirks };
    return adapter;
  }
}
