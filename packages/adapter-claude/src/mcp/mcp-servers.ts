import type { JsonObject } from '@activecli/events';
import { asObject, asObjects, messageOf } from '@activecli/events/wire';
import { ActiveCliError } from '@activecli/session';
import { elicitationOf, HOST_TOOL_SERVER } from '@activecli/session/adapter';
import type { RunningCli } from '../protocol/running-cli.js';
import type { TurnTracker } from '../protocol/turn-tracker.js';
import { HOST_TOOL_TIMEOUT, HostToolRelay } from './host-tools.js';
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
  readonly #cli: RunningCli;
  readonly #hostTools: HostToolRelay | null;
  readonly #memberships = new Map<string, Membership>();
  readonly #reported = new Set<string>();
  #isClosed = false;

  constructor(cli: RunningCli, turns: TurnTracker) {
    this.#hostTools = cli.host.hostTools && new HostToolRelay(cli.host.hostTools, turns);
    this.#servers = cli.claude.mcpServers ?? {};
    this.#cli = cli;
  }

  /** The fields of `initialize` that name the servers in the host. */
  get handshakeFields(): JsonObject {
    if (this.#hostTools === null) return { sdkMcpServers: this.#inProcessNames };
    return {
      sdkMcpServers: [...this.#inProcessNames, HOST_TOOL_SERVER],
      sdkMcpServerConfigs: { [HOST_TOOL_SERVER]: { timeout: HOST_TOOL_TIMEOUT } },
    };
  }

  /** Gives the external servers, and the timeout of the host's tools, to a release that takes neither in the handshake. */
  async start(): Promise<void> {
    const { control, plan, version } = this.#cli;
    if ((plan.externalServers ?? this.#hostTools) === null || version.has('settingsInHandshake')) return;
    // The request replaces the servers in the host too.
    const inProcess = Object.fromEntries(this.#inProcessNames.map((name) => [name, { type: 'sdk', name }]));
    const servers: Record<string, unknown> = { ...plan.externalServers, ...inProcess };
    if (this.#hostTools !== null) {
      // A server that the CLI already has would keep its timeout.
      await control.request('mcp_set_servers', { servers: inProcess });
      servers[HOST_TOOL_SERVER] = { type: 'sdk', name: HOST_TOOL_SERVER, timeout: HOST_TOOL_TIMEOUT };
    }
    const { errors } = await control.request('mcp_set_servers', { servers });
    for (const name of Object.keys(asObject(errors))) this.#report(name, 'its status is failed');
  }

  /** Answers an `mcp_message` request. */
  async serve(request: JsonObject, withdrawn: AbortSignal): Promise<JsonObject> {
    const name = String(request.server_name);
    const message = asObject(request.message);
    if (name === HOST_TOOL_SERVER && this.#hostTools !== null) {
      const reply = await this.#hostTools.serve(message, withdrawn);
      return reply === null ? ACKNOWLEDGED : { mcp_response: reply };
    }
    const { bridge, client, running } = this.#join(name);
    const cancellation = new AbortController();
    withdrawn.addEventListener('abort', () => cancellation.abort());
    try {
      if (message.id !== undefined) {
        running.set(message.id, cancellation);
        return { mcp_response: await bridge.request(message, cancellation.signal, client) };
      }
      if (message.method === 'notifications/cancelled') running.get(asObject(message.params).requestId)?.abort();
      else await bridge.notify(message);
      return ACKNOWLEDGED;
    } catch (cause) {
      if (!cancellation.signal.aborted) this.#report(name, messageOf(cause), cause);
      throw cause;
    } finally {
      running.delete(message.id);
    }
  }

  /** Answers an `elicitation` request, which comes from an external server. */
  elicit(request: JsonObject, signal: AbortSignal): Promise<JsonObject> {
    const question = { ...request, requestedSchema: request.requested_schema };
    return this.#cli.host.elicit(elicitationOf(request.mcp_server_name, question), signal);
  }

  /** @param statuses - The `mcp_servers` of an `init` entry. */
  onInit(statuses: unknown): void {
    if (this.#hostTools?.isListed === false) {
      const message = `Claude Code did not take the hostTools. Check that its settings allow the MCP server "${HOST_TOOL_SERVER}".`;
      this.#cli.host.fail(new ActiveCliError('mcp_unavailable', message));
    }
    for (const { name, status } of asObjects(statuses)) {
      const isOurs = typeof name === 'string' && Object.hasOwn(this.#servers, name);
      if (isOurs && (status === 'failed' || status === 'needs-auth')) this.#report(name, `its status is ${status}`);
    }
  }

  close(): void {
    this.#isClosed = true;
    for (const { bridge, client } of this.#memberships.values()) bridge.leave(client);
  }

  get #inProcessNames(): string[] {
    return Object.keys(this.#servers).filter((name) => isInProcessServer(this.#servers[name]));
  }

  #join(name: string): Membership {
    const server = this.#servers[name];
    if (this.#isClosed || !isInProcessServer(server)) throw new Error(`The host has no MCP server "${name}".`);
    let membership = this.#memberships.get(name);
    if (membership === undefined) {
      const { control, host } = this.#cli;
      const client: McpClient = {
        notify: (message) =>
          void control.request('mcp_message', { server_name: name, message }).catch(host.reportError),
        elicit: (params, signal) => host.elicit(elicitationOf(name, params), signal),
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
    this.#cli.host.reportError(new ActiveCliError('mcp_unavailable', message, { cause }));
  }
}
