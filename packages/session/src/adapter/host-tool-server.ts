import type { JsonObject } from '@activecli/events';
import type { HostToolDefinition } from '../options/host-tools.js';
import type { CallOrigin } from './call-origin.js';

/** What the model is told of a call of a host's tool. */
export interface HostToolResult {
  /** The tool's output, or why there is none. */
  readonly text: string;
  /** Whether the call was refused, failed or was cut short. */
  readonly isError: boolean;
  /** Set if the gate, a rule or the host refused the call. */
  readonly isDenied?: true;
}

/** What a connection knows of a call of a host's tool. */
export interface HostToolCallOptions extends CallOrigin {
  /** The id of the call's updates. Default: that of an unfinished call with this name. */
  readonly toolUseId?: string | null | undefined;
  /** Abort it if the CLI stops waiting. */
  readonly signal?: AbortSignal | undefined;
}

/** Where an agent reaches its host's tools over HTTP. It is an `McpServerConfig`. */
export interface HostToolAddress {
  /** The transport, which is MCP's Streamable HTTP. */
  readonly type: 'http';
  /** An address on loopback. */
  readonly url: string;
  /** These hold the secret of this one process. Keep them out of argv, the environment and files. */
  readonly headers: Readonly<Record<string, string>>;
}

/**
 * The host's tools, for one process. Give them to the agent under the name `HOST_TOOL_SERVER`, in any one of three ways.
 * Each call is checked and judged here, so `judge` and `ask` let the CLI's own request for it through.
 */
export interface HostToolServer {
  /** The tools, for a CLI that takes functions. */
  readonly definitions: readonly HostToolDefinition[];
  /** Resolves once the agent has listed the tools through `serve` or `listen`. */
  readonly listed: Promise<void>;
  /** Runs a tool. Never rejects. */
  call(name: string, input: unknown, options?: HostToolCallOptions): Promise<HostToolResult>;
  /** Answers one message of MCP, for a CLI that relays those; `null` for one that takes no answer. Never rejects. */
  serve(message: JsonObject, options?: HostToolCallOptions): Promise<JsonObject | null>;
  /** Serves MCP on loopback until the process ends. Rejects with `unsupported` behind a remote spawner. */
  listen(): Promise<HostToolAddress>;
}
