import type { ControlRequest, JsonObject, ResultEvent, Update } from '@activecli/events';
import type { Prompt } from '../turns/prompt.js';
import type { HistoryMessage } from './history-message.js';
import type { RewindRequest, RewindResult } from './rewind.js';

/**
 * The controls that a connection may offer. The session calls each after the handshake, and rejects with `unsupported`
 * where one is missing.
 */
export interface ConnectionControls {
  /**
   * Adds text to the prompt in flight. When the model is given it, calls `onTaken` and resolves. If the turn ends first,
   * resolves once the CLI is sure not to run the text: the session then sends it as the next prompt.
   */
  steer?(prompt: Prompt, onTaken: () => void): Promise<void>;
  /** Reads the stored conversation along its present branch. */
  history?(): Promise<Update[]>;
  /**
   * Goes back to before a prompt, and ends the background work of the prompts that it removes. Unless it is a dry run,
   * no prompt is in flight. Rejects with `invalid_option` for an id that is no prompt's.
   */
  rewind?(promptId: string, request: RewindRequest): Promise<RewindResult>;
  /** Measures the context, without a call to the model's API. */
  contextUsage?(): Promise<ContextUsage>;
  /** Compacts the conversation, as a turn: the contract is that of `prompt`. The text holds instructions, or is empty. */
  compact?(prompt: Prompt): Promise<ResultEvent | null>;
  /** Ends one of the connection's `tasks`. */
  stopTask?(id: string): Promise<void>;
  /** Lists the MCP servers. */
  mcpStatus?(): Promise<McpServerStatus[]>;
  /** Sets the effort for later turns; `null` resets it. Rejects for a level that the CLI does not take. */
  setEffort?(level: string | null): Promise<void>;
  /**
   * Adds an earlier conversation to this new one, in its roles, straight after the handshake. No model is called, and
   * nothing in it runs or expands. Without it, the session quotes the messages ahead of the first prompt.
   */
  seed?(messages: readonly HistoryMessage[]): Promise<void>;
  /** What this process has spent so far in US dollars, by the CLI's own prices; `null` if it lacks one, or guesses. */
  cost?(): Promise<number | null>;
  /** Sends a control request, and resolves with the body of the reply. */
  request?(request: ControlRequest): Promise<JsonObject>;
}

/** How full the model's context is. */
export interface ContextUsage {
  /** How many tokens of the model's context are in use. */
  readonly usedTokens: number;
  /** How many tokens the model's context can hold. */
  readonly maxTokens: number;
}

/** One MCP server, as the CLI sees it. */
export interface McpServerStatus {
  /** The server's name, as it was configured. */
  readonly name: string;
  /** The state of the CLI's connection to the server. */
  readonly status: 'pending' | 'connected' | 'failed' | 'disabled' | 'needs_auth';
  /** Why the server failed, if the CLI says. */
  readonly error: string | null;
  /** The names of the server's tools. */
  readonly tools: readonly string[];
}

/** How hard the model thinks. Each agent and model takes some of these, and may have others. */
export type EffortLevel = 'minimal' | 'low' | 'medium' | 'high' | 'xhigh' | 'max' | (string & {});
