import { type OptionRules, optionRules } from '@activecli/events/wire';
import type { McpServerConfig } from './mcp-server.js';

/** What every adapter and preset takes, with one meaning. One that can't honour an option throws `unsupported`. */
export interface SharedAdapterOptions {
  /** The program to run: a path, or a name to look up in PATH. Default: the agent's usual name. */
  readonly executable?: string;
  /**
   * Whether to load the workspace's hooks, plugins, MCP servers and other settings. Its instructions and deny rules hold
   * either way. Default: only if the user has trusted the folder in the agent.
   */
  readonly trustWorkspace?: boolean;
  /** Instructions for the model, which are added to the agent's and to its user's. They hold on a resume too. */
  readonly appendSystemPrompt?: string;
  /** By name, MCP servers to add to the user's. They travel on stdin, not in argv. */
  readonly mcpServers?: Readonly<Record<string, McpServerConfig>>;
  /** Folders that count as the workspace, for reads and edits. */
  readonly additionalDirectories?: readonly string[];
}

/** The rules of {@link SharedAdapterOptions}, to spread into an adapter's own for `checkOptions`. */
export const SHARED_ADAPTER_RULES: OptionRules<SharedAdapterOptions> = {
  executable: optionRules.text,
  trustWorkspace: optionRules.flag,
  appendSystemPrompt: optionRules.string,
  mcpServers: optionRules.mcpServers,
  additionalDirectories: optionRules.texts,
};
