import type { JsonObject } from '@activecli/events';
import type { StandardSchema } from '@activecli/session';
import type { McpServerConfig, SharedAdapterOptions } from '@activecli/session/adapter';
import type { TypedClaudeHooks } from './hooks/hook.js';
import type { InProcessMcpServer } from './mcp/mcp-bridge.js';

/** A subagent that the model can call by name. Other fields of the CLI's agent files are passed on. */
export interface SubagentDefinition {
  /** Tells the model when to use the subagent. */
  readonly description: string;
  /** The subagent's system prompt. */
  readonly prompt: string;
  /** The only tools that it gets. Default: all. */
  readonly tools?: readonly string[];
  /** The subagent's model. Default: the conversation's. */
  readonly model?: string;
  readonly [field: string]: unknown;
}

/** What the agent's shell commands may reach. They can always write to the working directory. */
export interface ClaudeSandbox {
  /** More folders and files that commands may change. A relative path starts at the working directory. */
  readonly writablePaths?: readonly string[];
  /** Folders and files that commands can't read. Default: they read the whole disk. */
  readonly unreadablePaths?: readonly string[];
  /** Hosts such as `registry.npmjs.org` or `*.example.com` that commands may connect to. Default: none. */
  readonly allowedHosts?: readonly string[];
}

/** The options of every adapter, and those that only Claude Code has. Prompts, settings, schemas and MCP servers travel on stdin, not in argv. */
export interface ClaudeAdapterOptions extends Omit<SharedAdapterOptions, 'mcpServers'> {
  /** `false` gives the modes the CLI's own, looser meanings. A host's `gate` still applies. */
  readonly enforceModes?: boolean;
  /** Replaces the CLI's system prompt. */
  readonly systemPrompt?: string;
  /** The only built-in tools that the model gets. */
  readonly tools?: readonly string[];
  /** Rules such as `WebFetch` or `mcp__app` for tools that run unasked. A mode that asks before edits or commands still does. */
  readonly allowedTools?: readonly string[];
  /** Rules such as `Bash(rm *)` for tools that never run. */
  readonly disallowedTools?: readonly string[];
  /** By name: a server's configuration, or a server of the MCP TypeScript SDK that runs in the host. */
  readonly mcpServers?: Readonly<Record<string, McpServerConfig | InProcessMcpServer>>;
  /** Fields of `settings.json` that override the user's and the project's. Those that the modes rely on can't be changed. */
  readonly settings?: JsonObject;
  /** Confines shell commands, or else nothing starts. `true` is the same as `{}`. */
  readonly sandbox?: ClaudeSandbox | boolean;
  /** Which settings files to load, trusted or not. Default: `user`, and the other two in a trusted workspace. */
  readonly settingSources?: readonly ('user' | 'project' | 'local')[];
  /** Subagents by name. */
  readonly agents?: Readonly<Record<string, SubagentDefinition>>;
  /** Host functions for the CLI's hook events. */
  readonly hooks?: TypedClaudeHooks;
  /** A JSON Schema or a Standard Schema for each turn's `structuredOutput`. A turn that ends without one rejects. */
  // biome-ignore lint/suspicious/noExplicitAny: only this index signature both fits a class and reads as a JsonObject
  readonly outputSchema?: JsonObject | (StandardSchema & Readonly<Record<string, any>>);
  /** The most model calls for one prompt. */
  readonly maxTurns?: number;
  /** Used when the main model is unavailable. */
  readonly fallbackModel?: string;
  /** How hard the model thinks. */
  readonly effort?: 'low' | 'medium' | 'high' | 'xhigh' | 'max';
  /** `false` writes no transcript, so that the conversation ends with its process. */
  readonly persist?: boolean;
  /** `false` leaves out `TextDeltaEvent`s and the other partial messages. */
  readonly textDeltas?: boolean;
  /** More flags, each as `--name` or `--name=value`. Those that change the mode, the adapter's hook or the protocol are refused. */
  readonly extraArgs?: readonly string[];
}
