import type { JsonObject, NoticeUpdate, PermissionRequestEvent, ResultEvent, Update } from '@activecli/events';
import { updateOf } from '@activecli/events/acp';
import { asObject, compactionNotice, isObject, jsonRpcErrorOf } from '@activecli/events/wire';
import {
  ActiveCliError,
  type Capabilities,
  type Connection,
  type ConnectionHost,
  type ContextUsage,
  type PermissionMode,
  type Prompt,
} from '@activecli/session';
import { asCommand, type ConnectionDescription, type HistoryMessage, JsonRpc } from '@activecli/session/adapter';
import { type AgentProfile, type Extension, setupOf } from '../agent-profile.js';
import { answersTo } from './answers.js';
import { CommandList } from './command-list.js';
import { Conversation } from './conversation.js';
import { Elicitations } from './elicitations.js';
import { HistoryReader, isReplayed } from './history.js';
import { HostToolAccess } from './host-tool-access.js';
import { Inbox } from './inbox.js';
import { MessageStream } from './message-stream.js';
import { contentOf } from './prompt-content.js';
import { asksForSignIn, SessionOpener } from './session-opener.js';
import { refuseUnheldRules } from './unheld-rules.js';

/** The Agent Client Protocol, for one process and one session in it. */
export class AcpConnection implements Connection {
  readonly #profile: AgentProfile;
  readonly #host: ConnectionHost;
  readonly #stream: MessageStream;
  readonly #rpc: JsonRpc;
  readonly #hostTools: HostToolAccess;
  readonly #opener: SessionOpener;
  readonly #commands: CommandList;
  readonly #history: HistoryReader;
  readonly #elicitations: Elicitations;
  readonly #inbox: Inbox;
  readonly #extension: Extension;
  #opened: Conversation | null = null;
  #session: JsonObject = {};

  constructor(profile: AgentProfile, host: ConnectionHost) {
    this.#profile = profile;
    this.#host = host;
    this.#stream = new MessageStream(profile, host);
    this.#rpc = new JsonRpc(profile.name, { write: (message) => this.#stream.send(message) });
    this.#hostTools = new HostToolAccess(profile, host);
    this.#opener = new SessionOpener(profile, host.options, this.#rpc, this.#hostTools);
    this.#commands = new CommandList(this.#rpc, profile.announcesCommands === true);
    this.#history = new HistoryReader(profile, host, this.#opener, this.#stream.decoder);
    this.#elicitations = new Elicitations(host, this.#rpc);
    this.#inbox = new Inbox(host, (message) => this.#dispatch(message));
    this.#extension =
      setupOf(host.context).extend?.({
        host,
        rpc: this.#rpc,
        stream: this.#stream,
        dispatch: (message) => this.#dispatch(message),
        ask: (request) => new Promise((settle) => this.#conversation.onPermissionRequest(request, settle)),
        isInterrupted: () => this.#opened?.isInterrupted === true,
      }) ?? {};
  }

  /** A resumed conversation opens with its own model, which need not be the default. */
  get canDescribeLive(): boolean {
    return !this.#host.options.resume;
  }

  get capabilities(): Partial<Capabilities> {
    const opened = this.#opened;
    return {
      seed: false,
      cost: false,
      hostTools: this.#opener.takesHttpServers || setupOf(this.#host.context).servesHostTools === true,
      ...this.#profile.capabilities,
      ...this.#extension.capabilities,
      history: opened === null ? this.#profile.capabilities?.history === true : this.#opener.canLoad,
      contextUsage: Boolean(opened?.context),
      compact: this.#profile.capabilities?.compact ?? this.#commands.names.includes('/compact'),
      setEffort: opened?.settings.effort.isOffered === true,
      elicitation: this.#elicitations.hasAsked,
    };
  }

  async handshake(): Promise<void> {
    const { options, context } = this.#host;
    if (this.#profile.setUp === undefined && options.rules !== null)
      await refuseUnheldRules(this.#profile.name, options);
    try {
      await this.#opener.initialize();
      await this.#opener.open((session) => this.#onOpen(session));
    } catch (error) {
      if (context.isOnlyDescribing && asksForSignIn(error)) return;
      throw error;
    }
    if (options.model !== null) await this.#conversation.settings.setModel(options.model);
    await this.#conversation.modes.start();
    await this.#hostTools.awaitConnection();
    await this.#extension.onOpen?.(this.#conversation.id);
    if (options.resume) await this.#history.keepReopened(this.#conversation);
  }

  async prompt(prompt: Prompt): Promise<ResultEvent | null> {
    const { mayRun = (name: string): boolean => name === '/compact' } = setupOf(this.#host.context);
    const compose = (): JsonObject[] => {
      const sent = asCommand(prompt, (name, rest) => mayRun(name, rest, this.#commands.names));
      const content = contentOf(sent, this.#profile, this.#opener.capabilities);
      this.#conversation.modes.checkPrompt(content[0]?.text);
      return content;
    };
    // Whether the text is a command may depend on the agent's list of them.
    const waits = [this.#history.reopening, prompt.command && this.#commands.all()].filter(Boolean);
    const ready = waits.length > 0 ? Promise.all(waits) : null;
    this.#stream.decoder.addPrompt(prompt);
    const result = await this.#conversation
      .prompt(compose, ready, () => this.#noticeOfClearing(prompt))
      .finally(() => this.#elicitations.cancelAll());
    if (result?.endReason === 'completed' && !prompt.command) this.#hostTools.check();
    return result;
  }

  interrupt(): void {
    this.#elicitations.cancelAll();
    this.#conversation.interrupt();
  }

  requestIdOf(answer: JsonObject): string | null {
    return 'id' in answer && isObject(asObject(answer.result).outcome) ? JsonRpc.keyOf(answer.id) : null;
  }

  outcomeOf(answer: JsonObject, request: PermissionRequestEvent): 'approved' | 'denied' | 'cancelled' {
    return this.#conversation.permissions.requests.outcomeOf(answer, request);
  }

  respond(answer: JsonObject, request: PermissionRequestEvent): void {
    this.#conversation.permissions.requests.respond(answer, request);
  }

  switchMode(mode: PermissionMode): Promise<void> {
    return this.#conversation.modes.switchTo(mode);
  }

  switchModeNow(mode: PermissionMode): Promise<void> {
    return this.#conversation.modes.switchDuringTurn(mode);
  }

  async setModel(model: string): Promise<void> {
    await this.#history.reopening;
    await this.#conversation.settings.setModel(model);
    this.#conversation.modes.check();
  }

  async setEffort(level: string | null): Promise<void> {
    await this.#history.reopening;
    await this.#conversation.settings.setEffort(level);
    this.#conversation.modes.check();
  }

  history(): Promise<Update[]> {
    return this.#history.read(this.#conversation);
  }

  async contextUsage(): Promise<ContextUsage> {
    const { context } = this.#conversation;
    if (context !== null) return context;
    throw new ActiveCliError('unsupported', `${this.#profile.name} has not reported the size of its context.`);
  }

  async compact({ id, text }: Prompt): Promise<ResultEvent | null> {
    if (!this.capabilities.compact)
      throw new ActiveCliError('unsupported', `${this.#profile.name} has no /compact command.`);
    return this.#conversation.prompt(
      () => [{ type: 'text', text: `/compact ${text}`.trim() }],
      this.#history.reopening,
      () => compactionNotice(`${id}-compacted`),
    );
  }

  async describe(): Promise<ConnectionDescription> {
    const { version, agent } = this.#opener;
    const raw = { initialize: agent, session: this.#session };
    if (this.#opened === null) return { version, isSignedIn: false, commands: [], models: [], settings: {}, raw };
    const { id, settings } = this.#opened;
    const commands = await this.#commands.all();
    const isSignedIn = (await setupOf(this.#host.context).isSignedIn?.(this.#session)) ?? null;
    if (this.#host.context.isOnlyDescribing) await (this.#extension.discard?.() ?? this.#opener.discard(id));
    return { version, isSignedIn, commands, models: settings.models, settings: settings.values, raw };
  }

  async seed(messages: readonly HistoryMessage[]): Promise<void> {
    await this.#extension.seed?.(messages);
    this.#conversation.hasMessages = true;
    await this.#history.keepSeeded(this.#conversation);
  }

  async cost(): Promise<number | null> {
    return (await this.#extension.cost?.()) ?? null;
  }

  windDown(): Promise<unknown> | null {
    const waits = [this.#inbox.windDown(), this.#opened?.windDown()].filter(Boolean);
    return waits.length === 0 ? null : Promise.all(waits);
  }

  close(): void {
    this.#inbox.close();
    this.#opened?.close();
    this.#extension.close?.();
  }

  receive(message: JsonObject): void {
    this.#inbox.receive(message);
  }

  #onOpen(session: JsonObject): void {
    this.#session = session;
    const replay = (): Promise<JsonObject[]> => this.#history.replay(this.#conversation);
    this.#opened = new Conversation(this.#profile, this.#host, this.#rpc, this.#stream, session, replay);
    this.#host.reportSessionId(this.#opened.id);
  }

  /** None of the presets' agents has this command, so on those it is a user's own prompt. */
  #noticeOfClearing({ id, text, literal }: Prompt): NoticeUpdate | null {
    const isOffered = this.#profile.dialect === undefined && this.#commands.names.includes('/clear');
    if (!isOffered || literal || !/^\s*\/clear(\s|$)/.test(text)) return null;
    return { type: 'notice', id: `${id}-cleared`, kind: 'clear', text: 'The conversation was cleared.' };
  }

  #dispatch(message: JsonObject): void {
    if (this.#extension.receive?.(message)) return;
    const { method } = message;
    if (method === 'session/update') this.#onUpdate(message);
    else if (method !== undefined && 'id' in message) this.#onRequest(message);
    else if (!this.#rpc.settle(message)) this.#onOther(message);
    else if (asObject(message.result).protocolVersion !== undefined) this.#stream.record(message);
  }

  /** The session calls nothing that needs it until the handshake is over. */
  get #conversation(): Conversation {
    return this.#opened as Conversation;
  }

  #onUpdate(message: JsonObject): void {
    this.#commands.follow(updateOf(message));
    if (this.#history.onReplay !== null) this.#history.onReplay(message);
    else if (this.#opened !== null) this.#opened.onUpdate(message);
    else if (this.#host.options.resume && isReplayed(message)) this.#history.noteToldAtOpening(message);
    else this.#emit(message);
  }

  #onRequest(request: JsonObject): void {
    const isPermission = request.method === 'session/request_permission';
    if (isPermission && this.#opened !== null) {
      this.#opened.onPermissionRequest(request);
      return;
    }
    this.#emit(request);
    if (isPermission) this.#host.write(answersTo(request).cancellation);
    else if (request.method === 'elicitation/create') void this.#elicitations.serve(request);
    else this.#rpc.refuse(request);
  }

  #onOther(message: JsonObject): void {
    this.#emit(message);
    const errorText = jsonRpcErrorOf(message);
    if (message.method === '$/cancel_request') {
      const requestId = JsonRpc.keyOf(asObject(message.params).requestId);
      this.#opened?.permissions.requests.cancel(requestId);
      this.#elicitations.cancel(requestId);
    } else if (message.id === null && errorText !== null) {
      // The line may have been a prompt or an answer, for which we or the agent would wait for ever.
      const text = `${this.#profile.name} could not read a line that it was sent: ${errorText} The tap option shows it.`;
      this.#host.fail(new ActiveCliError('protocol_error', text));
    }
  }

  #emit(message: JsonObject): void {
    if (this.#opened === null) this.#stream.emit(message, { background: true });
    else this.#opened.emit(message, this.#stream.decoder.decode(message));
  }
}
