import type { ControlRequest, JsonObject, PermissionRequestEvent, ResultEvent, Update } from '@activecli/events';
import { asObject, isObject } from '@activecli/events/wire';
import type {
  ActiveCliError,
  Capabilities,
  Connection,
  ConnectionHost,
  ContextUsage,
  McpServerStatus,
  PermissionMode,
  Prompt,
  RewindResult,
  Task,
} from '@activecli/session';
import {
  type ConnectionDescription,
  type HistoryMessage,
  JsonRpc,
  type RewindRequest,
} from '@activecli/session/adapter';
import { describe } from '../controls/describe.js';
import { readHistory } from '../controls/history.js';
import { readMcpStatus } from '../controls/mcp.js';
import { legacyRewindError, rewind } from '../controls/rewind.js';
import { seed } from '../controls/seed.js';
import type { CodexAdapterOptions } from '../options.js';
import { Conversation } from './conversation.js';
import { type Greeting, greet, shakeHands } from './handshake.js';
import { listAll } from './list-all.js';
import { Thread } from './thread.js';
import { refuseBrokenRules } from './warnings.js';
import { wellFormed } from './well-formed.js';

/** The app server's protocol, for one process and one conversation in it. */
export class CodexConnection implements Connection {
  readonly #host: ConnectionHost;
  readonly #options: CodexAdapterOptions;
  readonly #protectedPaths: readonly string[];
  readonly #rpc: JsonRpc;
  /** What Codex said before the thread was open. */
  readonly #early: JsonObject[] = [];
  #greeting: Greeting | null = null;
  #opened: Conversation | null = null;

  constructor(host: ConnectionHost, options: CodexAdapterOptions, protectedPaths: readonly string[]) {
    const write = (message: JsonObject): void => host.write(wellFormed(message));
    this.#host = Object.create(host, { write: { value: write } });
    this.#options = options;
    this.#protectedPaths = protectedPaths;
    this.#rpc = new JsonRpc('Codex', this.#host);
  }

  get tasks(): readonly Task[] {
    return this.#opened?.work.tasks ?? [];
  }

  get capabilities(): Partial<Capabilities> {
    return this.#opened?.thread.isLegacy ? { rewind: false } : {};
  }

  explainUnsupported(capability: keyof Capabilities): ActiveCliError | null {
    return capability === 'rewind' ? legacyRewindError() : null;
  }

  async handshake(): Promise<void> {
    const { options } = this.#host;
    this.#greeting = await greet(this.#rpc);
    if (this.#host.context.isOnlyDescribing) return;
    const handshake = await shakeHands(this.#rpc, this.#host, this.#options, this.#greeting);
    const thread = new Thread(this.#rpc, handshake);
    refuseBrokenRules(this.#early);
    if (options.fork) handshake.store?.copySubagentsTo(thread.id);
    this.#host.reportSessionId(thread.id);
    this.#host.reportMode(handshake.policy.modeOf(handshake.opened));
    this.#opened = new Conversation(this.#host, this.#rpc, thread, this.#protectedPaths);
    for (const message of this.#early.splice(0)) this.#opened.receive(message);
    // Opening a thread adds rows to it, which another machine would otherwise find missing.
    if (options.resume && !options.fork) await thread.save();
  }

  receive(message: JsonObject): void {
    if (this.#rpc.settle(message)) return;
    if (this.#opened === null) this.#early.push(message);
    else this.#opened.receive(message);
  }

  prompt(prompt: Prompt): Promise<ResultEvent | null> {
    return this.#conversation.turns.prompt(prompt);
  }

  steer(prompt: Prompt, onTaken: () => void): Promise<void> {
    return this.#conversation.turns.steer(prompt, onTaken);
  }

  compact(prompt: Prompt): Promise<ResultEvent | null> {
    return this.#conversation.turns.compact(prompt);
  }

  interrupt(): void {
    this.#conversation.turns.interrupt();
  }

  windDown(): Promise<unknown> | null {
    return this.#opened?.work.windDown() ?? null;
  }

  requestIdOf(answer: JsonObject): string | null {
    return 'id' in answer && isObject(answer.result) ? JsonRpc.keyOf(answer.id) : null;
  }

  outcomeOf(answer: JsonObject, request: PermissionRequestEvent): 'approved' | 'denied' | 'cancelled' {
    return this.#conversation.requests.permissions.outcomeOf(answer, request);
  }

  respond(answer: JsonObject, request: PermissionRequestEvent): void {
    this.#conversation.requests.permissions.respond(answer, request);
  }

  async switchMode(mode: PermissionMode): Promise<void> {
    this.#conversation.thread.switchMode(mode);
    this.#host.reportMode(mode);
  }

  /** A thread that can switch asks about every call, so the new mode holds from the next one. */
  switchModeNow(mode: PermissionMode): Promise<void> {
    return this.switchMode(mode);
  }

  async setModel(model: string): Promise<void> {
    this.#conversation.thread.model = model;
  }

  setEffort(level: string | null): Promise<void> {
    return this.#conversation.thread.setEffort(level);
  }

  seed(messages: readonly HistoryMessage[]): Promise<void> {
    return seed(this.#conversation.thread, messages);
  }

  history(): Promise<Update[]> {
    return readHistory(this.#rpc, this.#conversation.thread);
  }

  rewind(promptId: string, request: RewindRequest): Promise<RewindResult> {
    return rewind(this.#rpc, this.#conversation, promptId, request);
  }

  contextUsage(): Promise<ContextUsage> {
    return this.#conversation.context.measure();
  }

  stopTask(id: string): Promise<void> {
    return this.#conversation.work.endTask(id);
  }

  async mcpStatus(): Promise<McpServerStatus[]> {
    const servers = await listAll(this.#conversation.thread, 'mcpServerStatus/list', { detail: 'toolsAndAuthOnly' });
    return servers.map(readMcpStatus);
  }

  /** The request's subtype is the app server's method. The thread's id is added to its fields. */
  async request(request: ControlRequest): Promise<JsonObject> {
    const { subtype, ...params } = asObject(request.toPayload('').request);
    const { thread } = this.#conversation;
    const reply = await thread.request(String(subtype), params);
    await thread.save();
    return reply;
  }

  describe(): Promise<ConnectionDescription> {
    return describe(this.#rpc, this.#greeting as Greeting, this.#host.options);
  }

  /** The session calls nothing that needs it until the handshake is over. */
  get #conversation(): Conversation {
    return this.#opened as Conversation;
  }
}
