import type { JsonObject } from '@activecli/events';
import type { ClaudeHooks } from './hooks/hook.js';
import type { InProcessMcpServer } from './mcp/mcp-bridge.js';

/** An MCP server that the CLI starts or connects to, as in `.mcp.json`. */
export type McpServerConfig =
  | {
      readonly type?: 'stdio';
      readonly command: string;
      readonly args?: readonly string[];
      readonly env?: Readonly<Record<string, string>>;
    }
  | { readonly type: 'http' | 'sse'; readonly url: string; readonly headers?: Readonly<Record<string, string>> };

/** A subagent that the model can call by name. Other fields of the CLI's agent files are passed on. */
export interface SubagentDefinition {
  /** Tells the model when to use it. */
  readonly description: string;
  /** Its system prompt. */
  readonly prompt: string;
  readonly tools?: readonly string[];
  readonly model?: string;
  readonly [field: string]: unknown;
}

/** The settings that only Claude Code has. Prompts, settings, schemas and MCP servers travel on stdin, not in argv. */
export interface ClaudeAdapterOptions {
  /** Default: `claude`, from PATH. */
  readonly executable?: string;
  /** `false` gives the modes the CLI's own, looser meanings. A host's `gate` still applies. */
  readonly enforceModes?: boolean;
  /** Replaces the CLI's system prompt. */
  readonly systemPrompt?: string;
  /** Is added to the system prompt. */
  readonly appendSystemPrompt?: string;
  /** The only built-in tools that the model gets. */
  readonly tools?: readonly string[];
  /** Rules such as `WebFetch` or `mcp__app` for tools that run unasked. A mode that asks before edits or commands still does. */
  readonly allowedTools?: readonly string[];
  /** Rules such as `Bash(rm *)` for tools that never run. */
  readonly disallowedTools?: readonly string[];
  /** Folders that the CLI treats as it does the working directory. */
  readonly additionalDirectories?: readonly string[];
  /** By name: a server's configuration, or a server of the MCP TypeScript SDK that runs in the host. */
  readonly mcpServers?: Readonly<Record<string, McpServerConfig | InProcessMcpServer>>;
  /** As in `settings.json`, laid over the user's and the project's. The few that guard the gate can't be changed. */
  readonly settings?: JsonObject;
  /** Which settings files to load. Default: all three. */
  readonly settingSources?: readonly ('user' | 'project' | 'local')[];
  /** Subagents by name. */
  readonly agents?: Readonly<Record<string, SubagentDefinition>>;
  /** Host functions for the CLI's hook events. */
  readonly hooks?: ClaudeHooks;
  /** A JSON Schema for each turn's `structuredOutput`. A turn that ends without one rejects. */
  readonly outputSchema?: JsonObject;
  /** The most model calls for one prompt. */
  readonly maxTurns?: number;
  /** A turn fails once the CLI's running total passes this. */
  readonly maxBudgetUsd?: number;
  /** Used when the main model is unavailable. */
  readonly fallbackModel?: string;
  /** How hard the model thinks. */
  readonly effort?: 'low' | 'medium' | 'high' | 'xhigh' | 'max';
  /** `false` writes no transcript, so that the conversation ends with its process. */
  readonly persist?: boolean;
  /** `false` leaves out `TextDeltaEvent`s and the other partial messages. */
  readonly textDeltas?: boolean;
  /** More flags, each as `--name` or `--name=value`. Those that set the mode, the gate or the protocol are refused. */
  readonly extraArgs?: readonly string[];
}
