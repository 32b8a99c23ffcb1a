import type { JsonObject, PermissionRequestEvent, ResultEvent } from '@activecli/events';
import { asObject, asObjects, asString, isObject } from '@activecli/events/wire';
import {
  ActiveCliError,
  type Connection,
  type ConnectionHost,
  type Description,
  type PermissionMode,
  type Prompt,
} from '@activecli/session';
import type { AgentProfile } from '../agent-profile.js';
import { updateOf } from '../events/envelope.js';
import { AcpGenericEvent } from '../events/update-events.js';
import { Conversation } from './conversation.js';
import { initialize, openSession } from './handshake.js';
import { errorTextOf, failed, JsonRpc, keyOf } from './json-rpc.js';
import { contentOf } from './prompt-content.js';

/** The updates with which `session/load` tells the history again. */
const HISTORY = /^((user|agent)_\w+_chunk|tool_call(_update)?|plan)$/;

/** The Agent Client Protocol, for one process and one session in it. */
export class AcpConnection implements Connection {
  readonly #profile: AgentProfile;
  readonly #host: ConnectionHost;
  readonly #rpc: JsonRpc;
  #opened: Conversation | null = null;
  #agent: JsonObject = {};
  #session: JsonObject = {};
  #commands: JsonObject[] | null = null;
  #onCommands: (() => void) | null = null;

  constructor(profile: AgentProfile, host: ConnectionHost) {
    this.#profile = profile;
    this.#host = host;
    this.#rpc = new JsonRpc(profile.name, host);
  }

  async handshake(): Promise<void> {
    const { options } = this.#host;
    this.#agent = await initialize(this.#rpc, this.#profile.name);
    await openSession(this.#rpc, this.#profile, this.#capabilities, options, (session) => {
      this.#session = session;
      this.#opened = new Conversation(this.#profile, this.#host, this.#rpc, session);
      this.#host.reportSessionId(this.#opened.id);
    });
    if (options.model !== null) await this.setModel(options.model);
    await this.#conversation.modes.start();
  }

  async prompt(prompt: Prompt): Promise<ResultEvent | null> {
    return this.#conversation.prompt(contentOf(prompt, this.#profile, this.#capabilities));
  }

  interrupt(): void {
    this.#conversation.interrupt();
  }

  requestIdOf(answer: JsonObject): string | null {
    return 'id' in answer && isObject(asObject(answer.result).outcome) ? keyOf(answer.id) : null;
  }

  respond(answer: JsonObject, request: PermissionRequestEvent): void {
    this.#conversation.permissions.answer(request.requestId, answer);
  }

  switchMode(mode: PermissionMode): Promise<void> {
    return this.#conversation.modes.switchTo(mode);
  }

  async setModel(model: string): Promise<void> {
    const { name } = this.#profile;
    const { models, modes } = this.#conversation;
    if (!models.isOffered) {
      throw new ActiveCliError('unsupported', `${name} offers no choice of model. Name it in AcpAdapter's args.`);
    }
    // The reply lists every option, and the mode may have changed with the model.
    if (models.current !== model) modes.onUpdate(await models.select(model));
  }

  async describe(): Promise<Description> {
    if (this.#commands === null) await this.#commandsAnnounced();
    return {
      commands: (this.#commands ?? []).map(({ name, description }) => ({
        name: asString(name) ?? '',
        description: asString(description) ?? '',
      })),
      models: this.#conversation.models.choices,
      settings: Object.fromEntries(
        asObjects(this.#session.configOptions).map(({ id, currentValue }) => [id, currentValue]),
      ),
      raw: { initialize: this.#agent, session: this.#session },
    };
  }

  receive(message: JsonObject): void {
    const { method } = message;
    if (method === 'session/update') this.#onUpdate(message);
    else if (method === 'session/request_permission' && 'id' in message) this.#onPermissionRequest(message);
    else if (method !== undefined || !this.#rpc.settle(message)) this.#onOther(message);
  }

  get #capabilities(): JsonObject {
    return asObject(this.#agent.agentCapabilities);
  }

  /** The session calls nothing that needs it until the handshake is over. */
  get #conversation(): Conversation {
    return this.#opened as Conversation;
  }

  /** An agent need not list any commands. Where that is not known, it gets one round trip in which to do so. */
  #commandsAnnounced(): Promise<unknown> {
    return new Promise((resolve) => {
      this.#onCommands = (): void => resolve(null);
      if (!this.#profile.announcesCommands) this.#rpc.send('_activecli/ping', {}, resolve);
    });
  }

  #onUpdate(message: JsonObject): void {
    const update = updateOf(message);
    if (update.sessionUpdate === 'available_commands_update') {
      this.#commands = asObjects(update.availableCommands);
      this.#onCommands?.();
    }
    const isReplay = this.#host.options.resume && HISTORY.test(asString(update.sessionUpdate) ?? '');
    if (this.#opened !== null) this.#opened.onUpdate(message);
    else if (!isReplay) this.#emit(message);
  }

  #onPermissionRequest(message: JsonObject): void {
    if (this.#opened !== null) {
      this.#opened.onPermissionRequest(message);
      return;
    }
    this.#host.write({ jsonrpc: '2.0', id: message.id, result: { outcome: { outcome: 'cancelled' } } });
    this.#emit(message);
  }

  #onOther(message: JsonObject): void {
    this.#emit(message);
    if (message.method === '$/cancel_request') {
      this.#opened?.permissions.cancel(keyOf(asObject(message.params).requestId));
    } else if (message.method !== undefined && 'id' in message) {
      this.#rpc.refuse(message);
    } else if (message.id === null && failed(message)) {
      // The line may have been a prompt or an answer, for which we or the agent would wait for ever.
      const text = `${this.#profile.name} could not read a line that it was sent: ${errorTextOf(message)} The tap option shows it.`;
      this.#host.fail(new ActiveCliError('protocol_error', text));
    }
  }

  #emit(message: JsonObject): void {
    this.#host.emit(new AcpGenericEvent(message), this.#opened?.origin ?? { background: true });
  }
}
