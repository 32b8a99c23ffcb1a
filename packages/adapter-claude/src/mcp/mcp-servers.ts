import type { JsonObject } from '@activecli/events';
import { asObject, asObjects } from '@activecli/events/wire';
import { ActiveCliError, type ConnectionHost } from '@activecli/session';
import type { ControlChannel } from '../protocol/control-channel.js';
import { PlainRequest } from '../protocol/plain-request.js';
import { isInProcessServer, McpBridge, type McpClient } from './mcp-bridge.js';

interface Membership {
  readonly bridge: McpBridge;
  readonly client: McpClient;
  /** By the CLI's own id for each request. */
  readonly running: Map<unknown, AbortController>;
}

const ACKNOWLEDGED: JsonObject = { mcp_response: { jsonrpc: '2.0', id: 0, result: {} } };

/** The MCP servers that the host gave one process: relays to those in the host, and reports any that fail. */
export class McpServers {
  readonly #servers: JsonObject;
  readonly #control: ControlChannel;
  readonly #host: ConnectionHost;
  readonly #memberships = new Map<string, Membership>();
  readonly #reported = new Set<string>();
  #isClosed = false;

  constructor(servers: JsonObject, control: ControlChannel, host: ConnectionHost) {
    this.#servers = servers;
    this.#control = control;
    this.#host = host;
  }

  get inProcessNames(): string[] {
    return Object.keys(this.#servers).filter((name) => isInProcessServer(this.#servers[name]));
  }

  /** Answers an `mcp_message` request. */
  async serve(request: JsonObject, withdrawn: AbortSignal): Promise<JsonObject> {
    const name = String(request.server_name);
    const message = asObject(request.message);
    const { bridge, running } = this.#join(name);
    const cancellation = new AbortController();
    withdrawn.addEventListener('abort', () => cancellation.abort());
    try {
      if (message.id !== undefined) {
        running.set(message.id, cancellation);
        return { mcp_response: await bridge.request(message, cancellation.signal) };
      }
      if (message.method === 'notifications/cancelled') running.get(asObject(message.params).requestId)?.abort();
      else await bridge.notify(message);
      return ACKNOWLEDGED;
    } catch (cause) {
      if (!cancellation.signal.aborted) this.#report(name, cause instanceof Error ? cause.message : `${cause}`, cause);
      throw cause;
    } finally {
      running.delete(message.id);
    }
  }

  /** @param statuses - The `mcp_servers` of an `init` entry. */
  reportFailures(statuses: unknown): void {
    for (const { name, status } of asObjects(statuses)) {
      const isOurs = typeof name === 'string' && Object.hasOwn(this.#servers, name);
      if (isOurs && (status === 'failed' || status === 'needs-auth')) this.#report(name, `its status is ${status}`);
    }
  }

  close(): void {
    this.#isClosed = true;
    for (const { bridge, client } of this.#memberships.values()) bridge.leave(client);
  }

  #join(name: string): Membership {
    const server = this.#servers[name];
    if (this.#isClosed || !isInProcessServer(server)) throw new Error(`The host has no MCP server "${name}".`);
    let membership = this.#memberships.get(name);
    if (membership === undefined) {
      const client = (message: JsonObject): void => {
        this.#control
          .send(new PlainRequest('mcp_message', { server_name: name, message }))
          .catch(this.#host.reportError);
      };
      membership = { bridge: McpBridge.join(server, client), client, running: new Map() };
      this.#memberships.set(name, membership);
    }
    return membership;
  }

  #report(name: string, reason: string, cause?: unknown): void {
    if (this.#reported.has(name)) return;
    this.#reported.add(name);
    const message = `The MCP server "${name}" is not connected (${reason}), so its tools are missing. Check its configuration.`;
    this.#host.reportError(new ActiveCliError('mcp_unavailable', message, { cause }));
  }
}
