import { setTimeout as sleep } from 'node:timers/promises';
import { ActiveCliError, type ConnectionHost } from '@activecli/session';
import { HOST_TOOL_SERVER, type McpServerConfig } from '@activecli/session/adapter';
import { type AgentProfile, setupOf } from '../agent-profile.js';

/** How long an agent may take to list the tools once its session is open. */
const CONNECT_MS = 10_000;
/** The same, for one without a preset, which may be waiting for a prompt. */
const GRACE_MS = 2000;

/** Gives an agent the host's tools as an MCP server. The protocol tells of no server's failure, so this watches for it. */
export class HostToolAccess {
  /** The server to add to a session's, once it listens. */
  servers: Readonly<Record<string, McpServerConfig>> = {};
  readonly #profile: AgentProfile;
  readonly #host: ConnectionHost;
  readonly #tools: ConnectionHost['hostTools'];
  #wasListed = false;

  constructor(profile: AgentProfile, host: ConnectionHost) {
    this.#profile = profile;
    this.#host = host;
    this.#tools = setupOf(host.context).servesHostTools ? null : host.hostTools;
    void this.#tools?.listed.then(() => (this.#wasListed = true));
  }

  /** @param takesHttp - Whether the agent advertises such servers. @throws `unsupported` */
  async listen(takesHttp: boolean): Promise<void> {
    if (this.#tools === null) return;
    if (!takesHttp) {
      const message = `${this.#profile.name} can't be given hostTools, since it takes no MCP server over HTTP.`;
      throw new ActiveCliError('unsupported', message);
    }
    this.servers = { [HOST_TOOL_SERVER]: await this.#tools.listen() };
  }

  /** For when the session is open. Behind a spawner, the agent may have another loopback, so it must show that it has not. */
  async awaitConnection(): Promise<void> {
    if (this.#tools === null) return;
    const mayBeLate = this.#profile.setUp === undefined && this.#host.options.spawner === null;
    await Promise.race([this.#tools.listed, sleep(mayBeLate ? GRACE_MS : CONNECT_MS, null, { ref: false })]);
    if (!mayBeLate) this.check();
  }

  /** @throws `mcp_unavailable` unless the agent has listed the tools. */
  check(): void {
    if (this.#tools === null || this.#wasListed) return;
    const advice =
      this.#host.options.spawner === null
        ? 'Check that its settings let it use MCP servers.'
        : "The spawner must give it this machine's loopback.";
    const message = `${this.#profile.name} did not connect to the server of the hostTools, so its model lacks them. ${advice}`;
    throw new ActiveCliError('mcp_unavailable', message);
  }
}
