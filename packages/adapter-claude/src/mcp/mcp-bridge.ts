import type { JsonObject } from '@activecli/events';
import { asObject } from '@activecli/events/wire';
import { JsonRpc } from '@activecli/session/adapter';

/** An `McpServer` or `Server` of the MCP TypeScript SDK that is not connected to anything else. */
export interface InProcessMcpServer {
  /** Attaches the server to a transport. The adapter calls it with a transport of its own. */
  connect(transport: never): Promise<void>;
}

export function isInProcessServer(server: unknown): server is InProcessMcpServer {
  return typeof asObject(server).connect === 'function';
}

/** One process's side of a server. */
export interface McpClient {
  /** Gets the notifications that the server sends to all its clients. */
  notify(notification: JsonObject): void;
  /** Answers the server's question for the user. */
  elicit(params: JsonObject, signal: AbortSignal): Promise<JsonObject>;
}

/** A client's request that the server has yet to answer. */
interface OpenRequest {
  readonly client: McpClient;
  readonly signal: AbortSignal;
  readonly deliver: (reply: JsonObject) => void;
}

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
  readonly #awaitingReply = new Map<unknown, OpenRequest>();
  /** Withdraws each open question of the server's, by its id. */
  readonly #questions = new Map<unknown, AbortController>();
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

  async request(message: JsonObject, signal: AbortSignal, client: McpClient): Promise<JsonObject> {
    await this.#connected;
    signal.throwIfAborted();
    if (bridges.get(this.#server) !== this) throw new Error('the server was closed');
    const id = ++this.#lastId;
    return new Promise((resolve) => {
      this.#awaitingReply.set(id, { client, signal, deliver: (reply) => resolve({ ...reply, id: message.id }) });
      signal.addEventListener('abort', () => {
        if (!this.#settle(id, failure('The request was cancelled.'))) return;
        this.onmessage?.({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: id } });
      });
      this.onmessage?.({ ...(message.method === 'initialize' ? withElicitation(message) : message), id });
    });
  }

  async notify(message: JsonObject): Promise<void> {
    await this.#connected;
    this.onmessage?.(message);
  }

  /** Called by the server. */
  async start(): Promise<void> {}

  /** Called by the server. */
  async send(message: JsonObject, options?: { readonly relatedRequestId?: unknown }): Promise<void> {
    if (message.method === undefined) this.#settle(message.id, message);
    else if (message.id !== undefined) {
      void this.#answer(message, options?.relatedRequestId).then((reply) =>
        this.onmessage?.({ jsonrpc: '2.0', ...reply, id: message.id }),
      );
    } else if (message.method === 'notifications/cancelled') {
      this.#questions.get(asObject(message.params).requestId)?.abort();
    } else if (String(message.method).endsWith('/list_changed')) {
      // Progress and log notifications could belong to another conversation, so only these are passed on.
      for (const client of this.#clients) client.notify(message);
    }
  }

  /** Also called by the server. */
  async close(): Promise<void> {
    if (bridges.get(this.#server) !== this) return;
    bridges.delete(this.#server);
    for (const id of this.#awaitingReply.keys()) this.#settle(id, failure('The server was closed.'));
    this.onclose?.();
  }

  async #answer({ id, method, params }: JsonObject, relatedRequestId: unknown): Promise<JsonObject> {
    if (method === 'ping') return { result: {} };
    if (method !== 'elicitation/create') {
      const message = `An in-process server cannot send ${method} to the agent.`;
      return { error: { code: JsonRpc.METHOD_NOT_FOUND, message } };
    }
    const related = this.#awaitingReply.get(relatedRequestId);
    const [call, ...others] = related === undefined ? this.#awaitingReply.values() : [related];
    if (call === undefined || others.some(({ client }) => client !== call.client)) {
      return failure("It is not known which conversation to ask. Give the tool call's id as relatedRequestId.");
    }
    const question = new AbortController();
    call.signal.addEventListener('abort', () => question.abort());
    this.#questions.set(id, question);
    const result = await call.client.elicit(asObject(params), question.signal);
    this.#questions.delete(id);
    return { result };
  }

  #settle(id: unknown, reply: JsonObject): boolean {
    this.#awaitingReply.get(id)?.deliver(reply);
    return this.#awaitingReply.delete(id);
  }
}

/** The CLI offers an in-process server no elicitation, since it is the host that does the asking. */
function withElicitation(initialize: JsonObject): JsonObject {
  const params = asObject(initialize.params);
  const capabilities = { ...asObject(params.capabilities), elicitation: { form: {}, url: {} } };
  return { ...initialize, params: { ...params, capabilities } };
}

function failure(message: string): JsonObject {
  return { jsonrpc: '2.0', error: { code: -32000, message } };
}
