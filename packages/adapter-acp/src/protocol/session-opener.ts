import { posix, resolve } from 'node:path';
import type { JsonObject } from '@activecli/events';
import { asObject, asObjects, asString, isObject, jsonRpcErrorOf } from '@activecli/events/wire';
import { ActiveCliError, type SpawnOptions } from '@activecli/session';
import { isAtLeast, JsonRpc, releaseIn } from '@activecli/session/adapter';
import type { AgentProfile } from '../agent-profile.js';
import type { HostToolAccess } from './host-tool-access.js';
import { mcpServersFor } from './mcp-servers.js';

const PROTOCOL_VERSION = 1;
const AUTH_REQUIRED = -32000;
const RESOURCE_NOT_FOUND = -32002;

/** How agents that lack the protocol's code word an unknown id. */
const UNKNOWN_SESSION =
  /(invalid|unknown|no( such| previous)?) (session|conversation)|(session|conversation)\b.* (not found|does not exist)/i;

/** How an agent turns down our version, where it does not answer with its own. */
const OTHER_VERSION = /protocol[ _]?version|(ACP|protocol) v(ersion )?\d|unsupported version/i;

/** Runs before any later line is read. */
type OnOpen = (session: JsonObject) => void;

/** Whether a request failed because the agent wants its user to sign in. */
export function asksForSignIn(error: unknown): boolean {
  return JsonRpc.codeOf(error) === AUTH_REQUIRED;
}

/** The requests that lead up to an open session. */
export class SessionOpener {
  /** The agent's reply to `initialize`. */
  agent: JsonObject = {};
  readonly #profile: AgentProfile;
  readonly #options: SpawnOptions;
  readonly #rpc: JsonRpc;
  readonly #hostTools: HostToolAccess;

  constructor(profile: AgentProfile, options: SpawnOptions, rpc: JsonRpc, hostTools: HostToolAccess) {
    this.#profile = profile;
    this.#options = options;
    this.#rpc = rpc;
    this.#hostTools = hostTools;
  }

  get capabilities(): JsonObject {
    return asObject(this.agent.agentCapabilities);
  }

  /** The release that the agent names. */
  get version(): string | null {
    const { version } = asObject(this.agent.agentInfo);
    return releaseIn(version) ?? (asString(version) || null);
  }

  get takesHttpServers(): boolean {
    return asObject(this.capabilities.mcpCapabilities).http === true;
  }

  get canLoad(): boolean {
    return this.capabilities.loadSession === true;
  }

  /** Offers neither files nor terminals, so that the agent works in its own process, wherever a spawner put it. */
  async initialize(): Promise<void> {
    const { name, clientMeta, authMethod } = this.#profile;
    const session = { notices: {}, compaction: {} };
    const clientCapabilities = { elicitation: { form: {}, url: {} }, session, _meta: clientMeta };
    const advice = `Use a release that speaks version ${PROTOCOL_VERSION}.`;
    try {
      this.agent = await this.#rpc.request('initialize', { protocolVersion: PROTOCOL_VERSION, clientCapabilities });
    } catch (error) {
      const { cause, message } = error as Error;
      if (!OTHER_VERSION.test(JSON.stringify(cause) ?? '')) throw error;
      throw new ActiveCliError('unsupported', `${message} ${advice}`, { cause });
    }
    if (this.agent.protocolVersion !== PROTOCOL_VERSION) {
      const message = `${name} speaks version ${this.agent.protocolVersion} of the Agent Client Protocol. ${advice}`;
      throw new ActiveCliError('unsupported', message);
    }
    this.#checkVersion();
    if (authMethod === undefined) return;
    if (!this.#authMethods.includes(authMethod)) {
      const message = `${name} has no authMethod "${authMethod}". It offers ${JSON.stringify(this.#authMethods)}.`;
      throw new ActiveCliError('invalid_option', message);
    }
    await this.#rpc.request('authenticate', { methodId: authMethod });
  }

  /** Starts the conversation, or reopens the one that the options name. */
  async open(onOpen: OnOpen): Promise<void> {
    const { resume, sessionId } = this.#options;
    await this.#hostTools.listen(this.takesHttpServers);
    try {
      if (resume) await this.#reopen(sessionId, onOpen);
      else await this.#rpc.request('session/new', this.#params, onOpen);
    } catch (error) {
      throw await this.#explained(error);
    }
  }

  /** Has the agent replay a session that is open. Some agents do that only once the session is closed. */
  async reload(sessionId: string, onOpen: OnOpen): Promise<void> {
    try {
      await this.#load('session/load', sessionId, onOpen);
    } catch (error) {
      if (!this.#has('close') || !/already/i.test((error as Error).message)) throw error;
      await this.#rpc.request('session/close', { sessionId });
      await this.#load('session/load', sessionId, onOpen);
    }
  }

  /** Ends a session that has had no prompt, in the way that leaves least of it. One that stays is only untidy. */
  async discard(sessionId: string): Promise<void> {
    const way = ['delete', 'close'].find((capability) => this.#has(capability));
    if (way !== undefined) await this.#rpc.request(`session/${way}`, { sessionId }).catch(() => null);
  }

  /** @throws `unsupported` for a release that is, or may be, below the preset's lowest. */
  #checkVersion(): void {
    const [{ name, lowestVersion, installHint = '' }, { version }] = [this.#profile, this];
    const release = releaseIn(version);
    if (lowestVersion === undefined || (release !== null && isAtLeast(release, lowestVersion))) return;
    const found = release ?? 'one whose version could not be read';
    const message = `ActiveCli needs ${name} ${lowestVersion} or later, and found ${found}. ${installHint}`;
    throw new ActiveCliError('unsupported', message.trim(), { version: version ?? undefined });
  }

  /** Loading comes first, since it tells the conversation, which can't be asked for once a turn has begun. */
  async #reopen(sessionId: string | null, onOpen: OnOpen): Promise<void> {
    try {
      if (this.canLoad) return await this.#load('session/load', sessionId, onOpen);
    } catch (error) {
      if (JsonRpc.codeOf(error) !== JsonRpc.METHOD_NOT_FOUND) throw error;
    }
    if (this.#has('resume')) return this.#load('session/resume', sessionId, onOpen);
    throw new ActiveCliError('unsupported', `${this.#profile.name} can't reopen a conversation. Start a new one.`);
  }

  async #load(method: string, sessionId: string | null, onOpen: OnOpen): Promise<void> {
    await this.#rpc.request(method, { ...this.#params, sessionId }, (session) => onOpen({ ...session, sessionId }));
  }

  /** A host throws its id away on `session_not_found`, so a failure that may pass must not be given as that. */
  async #explained(error: unknown): Promise<unknown> {
    if (!(error instanceof ActiveCliError) || error.code !== 'request_failed') return error;
    const [{ resume, sessionId }, { cause }, code] = [this.#options, error, JsonRpc.codeOf(error)];
    if (code === AUTH_REQUIRED) {
      const methods = this.#authMethods.join(', ');
      const choice = methods === '' ? '' : ` Or set AcpAdapter's authMethod to one of ${methods}.`;
      return new ActiveCliError('request_failed', `${error.message} Run it yourself once, and sign in.${choice}`, {
        cause,
      });
    }
    if (!resume) return error;
    const reason = jsonRpcErrorOf({ error: cause }) ?? '';
    if (code !== RESOURCE_NOT_FOUND && !UNKNOWN_SESSION.test(reason) && !(await this.#isUnlisted())) return error;
    const message = `Conversation ${sessionId} could not be resumed. Check the id and the directory, or start a new one. ${error.message}`;
    return new ActiveCliError('session_not_found', message, { cause });
  }

  /** Whether the agent lists its sessions, and the one to resume is not among them. */
  async #isUnlisted(cursor?: string): Promise<boolean> {
    if (!this.#has('list')) return false;
    const { workingDirectory: cwd, sessionId } = this.#options;
    const page = await this.#rpc.request('session/list', { cwd, cursor }).catch(() => null);
    if (page === null || asObjects(page.sessions).some((session) => session.sessionId === sessionId)) return false;
    const next = asString(page.nextCursor);
    return next === null || (next !== cursor && this.#isUnlisted(next));
  }

  #has(capability: string): boolean {
    return isObject(asObject(this.capabilities.sessionCapabilities)[capability]);
  }

  /** A method of the type `terminal` is a program for the user to run, not one for `authenticate`. */
  get #authMethods(): string[] {
    return asObjects(this.agent.authMethods).flatMap(({ id, type }) =>
      type === 'terminal' ? [] : (asString(id) ?? []),
    );
  }

  get #params(): JsonObject {
    const mcpServers = mcpServersFor(this.#profile, this.#hostTools.servers, this.capabilities, this.#options);
    const { workingDirectory: cwd, spawner } = this.#options;
    const folders = this.#has('additionalDirectories') ? this.#profile.additionalDirectories : undefined;
    const additionalDirectories = folders?.map((folder) => (spawner?.remote ? posix.resolve : resolve)(cwd, folder));
    return { cwd, additionalDirectories, mcpServers, _meta: this.#profile._meta };
  }
}
