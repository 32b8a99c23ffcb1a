import type { Adapter, Capabilities, Connection, ConnectionHost, Launch, SpawnOptions } from '@activecli/session';
import {
  type LaunchContext,
  PROTECTED_PATHS,
  refuseOtherOpenings,
  type TranscriptFormat,
  type Workspace,
} from '@activecli/session/adapter';
import { ASK_HOOK_ARGS } from './modes/hooks.js';
import { refuseUnheldRules } from './modes/host-rules.js';
import { type CodexAdapterOptions, checkAdapterOptions } from './options.js';
import { CodexConnection } from './protocol/connection.js';
import { CODEX_ROWS } from './store/rows.js';
import { trustArguments } from './workspace/trust.js';

/** Drives Codex through `codex app-server`. One adapter can serve any number of conversations. */
export class CodexAdapter implements Adapter {
  /** The agent's name, for messages. */
  readonly name: string = 'Codex';
  /** ActiveCli's one list, which has what configures Codex. */
  readonly protectedPaths: readonly string[] = PROTECTED_PATHS;
  /** The option of that name. */
  readonly additionalDirectories: readonly string[] | undefined;
  /** Codex has every control, but keeps no earlier copies of files for a rewind, and knows no prices. */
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
    readRules: true,
    hostTools: true,
    seed: true,
    cost: false,
  };
  /** How two copies of a transcript are compared. */
  readonly transcriptFormat: TranscriptFormat = CODEX_ROWS;
  readonly #options: CodexAdapterOptions;

  /** Checks the options. @throws `invalid_option`, or `unsupported` for an MCP server over `sse`. */
  constructor(options: CodexAdapterOptions = {}) {
    checkAdapterOptions(options);
    this.#options = structuredClone(options);
    this.additionalDirectories = this.#options.additionalDirectories;
  }

  /** Keeps the workspace for the handshake, in which Codex tells what it has loaded of it. */
  async inspect(workspace: Workspace): Promise<unknown> {
    return workspace;
  }

  /** The command for one process. The mode, the model and the conversation are set over the protocol. */
  launch(options: SpawnOptions, context?: LaunchContext): Launch {
    const { rules, hostTools, workingDirectory } = options;
    refuseOtherOpenings(this.name, options, { resume: true, fork: true });
    refuseUnheldRules(rules, Object.keys(hostTools ?? {}));
    const { executable = 'codex', extraArgs = [], trustWorkspace } = this.#options;
    const workspace = context?.findings as Workspace | undefined;
    const folders = (trustWorkspace ? workspace?.projectFolders : workspace?.ancestors) ?? [workingDirectory];
    return {
      executable,
      args: ['app-server', ...ASK_HOOK_ARGS, ...extraArgs, ...trustArguments(trustWorkspace, folders)],
      installHint: 'Install Codex with "npm install --global @openai/codex", or give CodexAdapter its executable.',
    };
  }

  /** The protocol state for one process. */
  connect(host: ConnectionHost): Connection {
    return new CodexConnection(host, this.#options, this.protectedPaths);
  }
}
