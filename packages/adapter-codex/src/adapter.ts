import {
  ActiveCliError,
  type Adapter,
  type Capabilities,
  type Connection,
  type ConnectionHost,
  type Launch,
  type SpawnOptions,
} from '@activecli/session';
import { ASK_HOOK_ARGS } from './modes/hooks.js';
import { type CodexAdapterOptions, checkAdapterOptions } from './options.js';
import { CodexConnection } from './protocol/connection.js';

/** Drives Codex through `codex app-server`. One adapter can serve any number of conversations. */
export class CodexAdapter implements Adapter {
  /** The agent's name, for messages. */
  readonly name: string = 'Codex';
  /** Where a workspace keeps Codex's settings, rules, hooks, skills and plugins. */
  readonly protectedPaths: readonly string[] = ['.codex', '.agents'];
  /** Codex has every control, but keeps no earlier copies of files for a rewind. */
  readonly capabilities: Capabilities = {
    steer: true,
    history: true,
    rewind: true,
    rewindFiles: false,
    contextUsage: true,
    compact: true,
    tasks: true,
    stopTask: true,
    elicitation: true,
    mcpStatus: true,
    setEffort: true,
    request: true,
    output: true,
    store: true,
  };
  readonly #options: CodexAdapterOptions;

  /** Checks the options. @throws `invalid_option`, or `unsupported` for an MCP server over `sse`. */
  constructor(options: CodexAdapterOptions = {}) {
    checkAdapterOptions(options);
    this.#options = structuredClone(options);
  }

  /** The command for one process. The mode, the model and the conversation are set over the protocol. */
  launch({ sessionId, resume }: SpawnOptions): Launch {
    if (sessionId !== null && !resume) {
      const message =
        'Codex picks the id of a new conversation itself. Leave sessionId out, and read it once the process is ready.';
      throw new ActiveCliError('unsupported', message);
    }
    const { executable = 'codex', extraArgs = [] } = this.#options;
    return {
      executable,
      args: ['app-server', ...ASK_HOOK_ARGS, ...extraArgs],
      installHint: 'Install Codex with "npm install --global @openai/codex", or give CodexAdapter its executable.',
    };
  }

  /** The protocol state for one process. */
  connect(host: ConnectionHost): Connection {
    return new CodexConnection(host, this.#options, this.protectedPaths);
  }
}
