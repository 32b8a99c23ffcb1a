import type { JsonObject } from '@activecli/events';
import { asObject, asString, HOST_TOOL_SERVER } from '@activecli/events/wire';
import type { HostToolCallOptions, HostToolServer } from '../adapter/host-tool-server.js';
import { deferred } from '../deferred.js';

type Tools = Pick<HostToolServer, 'definitions' | 'call'>;

/** The releases of MCP whose tools work as these do, the newest first. */
const VERSIONS: readonly unknown[] = ['2025-11-25', '2025-06-18', '2025-03-26', '2024-11-05'];
const METHOD_NOT_FOUND = -32601;

/** The server's side of MCP, for tools alone, on any transport. */
export class McpEndpoint {
  readonly #listed = deferred();
  readonly listed: Promise<void> = this.#listed.promise;
  readonly #tools: Tools;
  readonly #running = new Map<unknown, AbortController>();

  constructor(tools: Tools) {
    this.#tools = tools;
  }

  async serve(message: JsonObject, options: HostToolCallOptions = {}): Promise<JsonObject | null> {
    const { id, method } = message;
    const params = asObject(message.params);
    if (method === 'notifications/cancelled') this.#running.get(params.requestId)?.abort();
    if (id === undefined || method === undefined) return null;
    const result = method === 'tools/call' ? await this.#call(id, params, options) : this.#resultOf(method, params);
    const error = { code: METHOD_NOT_FOUND, message: 'This server has only tools.' };
    return { jsonrpc: '2.0', id, ...(result === null ? { error } : { result }) };
  }

  #resultOf(method: unknown, { protocolVersion }: JsonObject): JsonObject | null {
    if (method === 'ping') return {};
    if (method === 'initialize') {
      return {
        protocolVersion: VERSIONS.includes(protocolVersion) ? protocolVersion : VERSIONS[0],
        capabilities: { tools: {} },
        serverInfo: { name: HOST_TOOL_SERVER, version: '1' },
      };
    }
    if (method !== 'tools/list') return null;
    this.#listed.resolve();
    return { tools: this.#tools.definitions };
  }

  async #call(id: unknown, params: JsonObject, options: HostToolCallOptions): Promise<JsonObject> {
    const cancellation = new AbortController();
    options.signal?.addEventListener('abort', () => cancellation.abort(), { once: true });
    this.#running.set(id, cancellation);
    const { signal } = cancellation;
    const name = asString(params.name) ?? '';
    const { text, isError } = await this.#tools.call(name, params.arguments ?? {}, { ...options, signal });
    this.#running.delete(id);
    return { content: [{ type: 'text', text }], isError };
  }
}
