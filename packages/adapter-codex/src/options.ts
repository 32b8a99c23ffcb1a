import { ActiveCliError } from '@activecli/session';
import { checkOptions, type McpServerConfig, optionRules } from '@activecli/session/adapter';

/** The settings of a `CodexAdapter`. */
export interface CodexAdapterOptions {
  /** A path, or a name to look up in PATH. Default: `codex`. */
  readonly executable?: string;
  /**
   * Whether to load the workspace's `.codex` folder, with its settings, hooks and MCP servers. Its instructions and the
   * rules that forbid or ask hold either way. Default: only if the user has trusted the folder in Codex.
   */
  readonly trustWorkspace?: boolean;
  /** Folders that count as the workspace, for reads, edits and the sandbox. */
  readonly additionalDirectories?: readonly string[];
  /** Added to Codex's own instructions for the model, when a conversation starts. */
  readonly instructions?: string;
  /** By name, MCP servers to add to the user's. They travel on stdin, not in argv. Codex has no `sse` transport. */
  readonly mcpServers?: Readonly<Record<string, McpServerConfig>>;
  /** More arguments for `codex app-server`, such as `['-c', 'model_provider="local"']`. They cannot loosen the mode. */
  readonly extraArgs?: readonly string[];
}

/** @throws `invalid_option`, or `unsupported` for an MCP server that Codex can't connect to. */
export function checkAdapterOptions(options: CodexAdapterOptions): void {
  const { text, texts, flag, mcpServers } = optionRules;
  checkOptions('CodexAdapter', options, {
    executable: text,
    trustWorkspace: flag,
    additionalDirectories: texts,
    instructions: text,
    mcpServers,
    extraArgs: texts,
  });
  for (const [name, { type }] of Object.entries(options.mcpServers ?? {})) {
    if (type === 'sse') {
      throw new ActiveCliError('unsupported', `Codex can't reach the MCP server "${name}" over sse. Use http.`);
    }
  }
}
