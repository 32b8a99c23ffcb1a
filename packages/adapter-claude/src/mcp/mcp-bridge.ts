import type { JsonObject } from '@activecli/events';
import { asObject } from '@activecli/events/wire';

/** An `McpServer` or `Server` of the MCP TypeScript SDK that is not connected to anything else. */
export interface InProcessMcpServer {
  connect(transport: never): Promise<void>;
}

export function isInProcessServer(server: unknown): server is InProcessMcpServer {
  return typeof asObject(server).connect === 'function';
}

/** Gets the notifications that a server sends to all its clients. */
export type McpClient = (notification: JsonObject) => void;

const METHOD_NOT_FOUND = -32601;
const bridges = new WeakMap<InProcessMcpServer, McpBridge>();

/**
 * The transport of one in-process server. A server takes one transport at a time, but several processes may need it at
 * once, so they share this one, and their requests are renumbered.
 */
export class McpBridge {
  /** Set by the server. */
  onmessage?: (message: JsonObject) => void;
  /** Set by the server. */
  onclose?: () => void;
  readonly #server: InProcessMcpServer;
  readonly #connected: Promise<void>;
  readonly #clients = new Set<McpClient>();
  readonly #awaitingReply = new Map<unknown, (reply: JsonObject) => void>();
  #lastId = 0;

  private constructor(server: InProcessMcpServer) {
    this.#server = server;
    this.#connected = Promise.resolve().then(() => server.connect(this as never));
  }

  /** Follow it with `request`, which is where a failure to connect shows. */
  static join(server: InProcessMcpServer, client: McpClient): McpBridge {
    const bridge = bridges.get(server) ?? new McpBridge(server);
    bridges.set(server, bridge);
    bridge.#clients.add(client);
    return bridge;
  }

  /** The last client to leave frees the server. */
  leave(client: McpClient): void {
    if (this.#clients.delete(client) && this.#clients.size === 0) void this.close();
  }

  async request(message: JsonObject, signal: AbortSignal): Promise<JsonObject> {
    await this.#connected;
    signal.throwIfAborted();
    if (bridges.get(this.#server) !== this) throw new Error('the server was closed');
    const id = ++this.#lastId;
    return new Promise((resolve) => {
      this.#awaitingReply.set(id, (reply) => resolve({ ...reply, id: message.id }));
      signal.addEventListener('abort', () => {
        if (!this.#settle(id, failure('The request was cancelled.'))) return;
        this.onmessage?.({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: id } });
      });
      this.onmessage?.({ ...message, id });
    });
  }

  async notify(message: JsonObject): Promise<void> {
    await this.#connected;
    this.onmessage?.(message);
  }

  /** Called by the server. */
  async start(): Promise<void> {}

  /** Called by the server. */
  async send(message: JsonObject): Promise<void> {
    if (message.method === undefined) this.#settle(message.id, message);
    else if (message.id !== undefined) {
      const error = { code: METHOD_NOT_FOUND, message: 'An in-process server cannot send requests to the agent.' };
      this.onmessage?.({ jsonrpc: '2.0', id: message.id, error });
    } else if (String(message.method).endsWith('/list_changed')) {
      // Progress and log notifications could belong to another conversation, so only these are passed on.
      for (const client of this.#clients) client(message);
    }
  }

  /** Also called by the server. */
  async close(): Promise<void> {
    if (bridges.get(this.#server) !== this) return;
    bridges.delete(this.#server);
    for (const id of this.#awaitingReply.keys()) this.#settle(id, failure('The server was closed.'));
    this.onclose?.();
  }

  #settle(id: unknown, reply: JsonObject): boolean {
    this.#awaitingReply.get(id)?.(reply);
    return this.#awaitingReply.delete(id);
  }
}

function failure(message: string): JsonObject {
  return { jsonrpc: '2.0', error: { code: -32000, message } };
}
