// Runs inside opencode, and gives the host what its ACP server leaves out. The build makes a string of this folder.
import type { JsonObject } from '@activecli/events';
import { messageOf } from '@activecli/events/wire';
import type { HistoryMessage } from '@activecli/session/adapter';
import { Channel } from '../../plugin-channel.js';
import { CallOrder } from './call-order.js';
import { DISCARD_VARIABLE, type PluginSettings } from './contract.js';
import { Failures } from './failures.js';
import { ModelCalls } from './model-calls.js';
import type { Client, Model, OpencodeEvent, Session, UserMessage } from './opencode.js';
import { seed } from './seed.js';
import { hostTool, planTool, questionTool } from './tools.js';
import { UnaskedCommands } from './unasked-commands.js';

/**
 * One process's plugin. opencode's HTTP server could do much of this, but it also answers permission requests, and any
 * password for it is in the environment of the agent's commands.
 */
export class Plugin {
  readonly #settings: PluginSettings;
  readonly #discards = process.env[DISCARD_VARIABLE] === '1';
  readonly #channel = new Channel();
  readonly #failures = new Failures();
  readonly #order = new CallOrder();
  readonly #unasked = new UnaskedCommands(this.#channel);
  readonly #calls = new ModelCalls((call) => this.#report(this.#caller, 'call', call));
  /** The session, the agent and the prompt of the latest model call. */
  #caller: string | undefined;
  #agent: string | undefined;
  #prompt: UserMessage | undefined;

  constructor(settings: PluginSettings) {
    this.#settings = settings;
    this.#channel.tell('plugin', { discards: this.#discards });
    const { fetch } = globalThis;
    globalThis.fetch = Object.assign(async (...request: Parameters<typeof fetch>): Promise<Response> => {
      const response = await fetch(...request);
      if (request[1]?.method !== 'POST') return response;
      if (response.status >= 400) this.#failures.note(response);
      return response.ok && settings.isMetered ? this.#calls.counting(response) : response;
    }, fetch);
  }

  /** opencode loads plugins twice: before it reads its input, and as it opens a session. */
  hooks(client: Client): object {
    if (process.stdin.listenerCount('data') > 0) this.#restoreNpm();
    const tools = [
      ...this.#settings.hostTools.map((definition) => hostTool(definition, this.#channel, this.#order)),
      questionTool(this.#channel),
      planTool(this.#channel, (id) => this.#leavePlan(client, id)),
    ];
    return {
      tool: Object.fromEntries(tools.map((tool) => [tool.name, { ...tool, args: {} }])),
      // From `args`, opencode would make a schema in which every field is required.
      'tool.definition': ({ toolID }: { toolID: string }, definition: { jsonSchema: unknown }): void => {
        definition.jsonSchema = tools.find(({ name }) => name === toolID)?.inputSchema ?? definition.jsonSchema;
      },
      'tool.execute.before': async ({ callID, tool }: ToolCall, { args }: { args: JsonObject }): Promise<void> => {
        if (tool === 'bash' && this.#agent === this.#settings.askingAgent) this.#unasked.expect(callID, args);
        await Promise.all([this.#order.enter(callID, tool), this.#calls.replyEnded]);
      },
      // A command is about to start, perhaps with no request.
      'shell.env': async ({ sessionID = '', callID = '' }: Partial<ToolCall>): Promise<void> => {
        await this.#unasked.check(sessionID, callID);
        this.#order.leave(callID);
      },
      'chat.message': (): void => this.#restoreNpm(),
      'chat.params': (call: ModelCall): Promise<void> => this.#beforeModelCall(call),
      event: async ({ event }: { event: OpencodeEvent }): Promise<void> => this.#onEvent(event, client),
    };
  }

  async #beforeModelCall({ sessionID, agent, model, message }: ModelCall): Promise<void> {
    // The call that names a conversation runs beside the others, and opencode never counts it.
    if (agent === 'title') return;
    if (this.#settings.isMetered) await this.#channel.ask('_activecli/model_call', {});
    [this.#caller, this.#agent, this.#prompt] = [sessionID, agent, message];
    this.#calls.begin(model);
  }

  async #onEvent(event: OpencodeEvent, client: Client): Promise<void> {
    const { type, properties } = event;
    const { sessionID } = properties;
    this.#order.follow(event);
    this.#unasked.follow(event);
    if (type === 'session.created' && this.#discards) {
      await client.session.delete({ path: { id: properties.info.id } }).finally(() => this.#channel.tell('discarded'));
    } else if (type === 'session.created') {
      await this.#seed(properties.info);
    } else if (type === 'session.status') {
      const { type: status, message, next } = properties.status;
      if (status !== 'busy') this.#calls.forget();
      if (status !== 'retry') this.#failures.forget();
      else this.#report(sessionID, 'retry', { message, next, failure: this.#failures.ofRetry(message) });
    } else if (type === 'session.error' && properties.error?.data) {
      this.#report(sessionID, 'error', { failure: this.#failures.ofError(properties.error) });
    } else if (type === 'message.part.updated' && properties.part.type === 'step-finish') {
      this.#calls.finish(properties.part.tokens, properties.part.cost);
    } else if (type === 'session.compacted') {
      this.#report(sessionID, 'compaction');
    }
  }

  /** The host answers only if the conversation begins from a history. */
  async #seed(session: Session): Promise<void> {
    const { messages } = await this.#channel.ask('_activecli/history', {});
    const error = await seed(session, messages as HistoryMessage[]).catch(messageOf);
    this.#channel.tell('seeded', { error });
  }

  /** A model call has the agent of the latest user message. One that is empty is neither sent nor replayed. */
  #leavePlan(client: Client, id: string): Promise<unknown> {
    const { variant, ...model } = this.#prompt?.model ?? {};
    const body = { noReply: true, agent: this.#settings.askingAgent, model, variant, parts: [] };
    return client.session.prompt({ path: { id }, body, throwOnError: true });
  }

  #report(sessionId: string | undefined, type: string, fields: JsonObject = {}): void {
    this.#channel.tell('opencode', { sessionId, type, ...fields });
  }

  #restoreNpm(): void {
    if (this.#settings.restoresNpm) delete process.env.npm_config_offline;
  }
}

interface ModelCall {
  readonly sessionID: string;
  readonly agent: string;
  readonly model: Model;
  readonly message: UserMessage;
}

interface ToolCall {
  readonly sessionID: string;
  readonly callID: string;
  readonly tool: string;
}
