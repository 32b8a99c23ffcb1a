import { basename } from 'node:path';
import {
  ActiveCliError,
  type Adapter,
  type Connection,
  type ConnectionHost,
  type Launch,
  type SpawnOptions,
} from '@activecli/session';
import type { AgentProfile } from './agent-profile.js';
import { geminiOptions, geminiQuirks } from './gemini.js';
import { ModeTable } from './mode-table.js';
import { type AcpAdapterOptions, checkAdapterOptions, checkGeminiOptions, type GeminiOptions } from './options.js';
import { AcpConnection } from './protocol/connection.js';

/** Drives an agent over the Agent Client Protocol, version 1. One adapter can serve any number of conversations. */
export class AcpAdapter implements Adapter {
  readonly name: string;
  readonly protectedPaths: readonly string[];
  readonly #command: Pick<Launch, 'executable' | 'args'>;
  #profile: AgentProfile;

  /** @throws `invalid_option` */
  constructor(options: AcpAdapterOptions) {
    checkAdapterOptions(options);
    const { executable, args = [], name = basename(executable), protectedPaths = [], mcpServers = {} } = options;
    this.name = name;
    this.protectedPaths = [...protectedPaths];
    this.#command = { executable, args: [...args] };
    this.#profile = {
      name,
      protectedPaths: this.protectedPaths,
      modes: new ModeTable(name, options.modes),
      mcpServers,
    };
  }

  /**
   * The adapter for Gemini CLI. It has every mode but `AUTO`.
   *
   * @throws `invalid_option`, or `unsupported` for `mcpServers` without `trustWorkspace: true`.
   */
  static gemini(options: GeminiOptions = {}): AcpAdapter {
    checkGeminiOptions(options);
    const adapter = new AcpAdapter(geminiOptions(options));
    adapter.#profile = { ...adapter.#profile, ...geminiQuirks(options) };
    return adapter;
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
    // Refuses a mode that the agent lacks before a process is spent on it.
    this.#profile.modes.initialRoute(options.permissionMode, options.gate !== null);
    return { ...this.#command, env: this.#profile.env, installHint: this.#profile.installHint };
  }

  /** The protocol state for one process. */
  connect(host: ConnectionHost): Connection {
    return new AcpConnection(this.#profile, host);
  }
}
