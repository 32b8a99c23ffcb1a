import type { JsonObject } from '@activecli/events';
import { CodexDecoder } from '@activecli/events/codex';
import { asObject, asString } from '@activecli/events/wire';
import { ActiveCliError, type ConnectionHost } from '@activecli/session';
import { EventBuilder, JsonRpc } from '@activecli/session/adapter';
import { ContextMeter } from '../controls/context-meter.js';
import { CallMeter } from './call-meter.js';
import { HostInstructions } from './host-instructions.js';
import { ServerRequests } from './server-requests.js';
import type { Thread } from './thread.js';
import { Turns } from './turns.js';
import { isTrustWarning } from './warnings.js';
import { Work } from './work.js';

/** Takes each message that Codex sends unasked to the part that it concerns, and emits its events. */
export class Conversation {
  readonly thread: Thread;
  readonly work: Work;
  readonly turns: Turns;
  readonly requests: ServerRequests;
  readonly context: ContextMeter;
  readonly instructions: HostInstructions;
  readonly #meter: CallMeter;
  readonly #host: ConnectionHost;
  readonly #events: EventBuilder;
  readonly #decoder = new CodexDecoder();
  readonly #failedServers = new Set<unknown>();

  constructor(host: ConnectionHost, rpc: JsonRpc, thread: Thread, protectedPaths: readonly string[]) {
    this.thread = thread;
    this.#host = host;
    this.#events = new EventBuilder(host, ({ method, type }) => ({
      type: asString(method ?? type) ?? 'response',
      sessionId: thread.id,
    }));
    this.context = new ContextMeter(thread);
    this.work = new Work(rpc, thread.handshake);
    // Only this reply names the model of a resumed thread.
    this.#decoder.decode({ result: thread.handshake.opened });
    this.instructions = new HostInstructions(thread, host.options.resume);
    this.#meter = new CallMeter(host, rpc, thread.handshake.files, (record) => this.#onRecord(record));
    if (host.options.resume) this.#meter.skipStored(thread.id);
    const { work, instructions } = this;
    const parts = { events: this.#events, meter: this.#meter, thread, work, instructions };
    this.requests = new ServerRequests(host, rpc, parts, protectedPaths);
    this.turns = new Turns(host, rpc, { ...parts, permissions: this.requests.permissions });
  }

  receive(entry: JsonObject): void {
    if (this.#meter.follow(entry)) return;
    const params = asObject(entry.params);
    // A subagent's message that names no turn gets an id that no prompt owns.
    const isOwn = (params.threadId ?? this.thread.id) === this.thread.id;
    const turnId = params.turnId ?? asObject(params.turn).id ?? (isOwn ? null : params.threadId);
    const updates = isTrustWarning(entry) ? [] : this.#decoder.decode(entry);
    if (!isOwn) this.work.assign(turnId, this.work.promptIdOf(this.#decoder.rootOf(String(turnId))));
    if (entry.method !== undefined && 'id' in entry) {
      this.requests.serve(entry, updates, this.turns.originOf(turnId));
      return;
    }
    this.#follow(entry, isOwn);
    this.work.onUpdates(updates, turnId);
    this.context.onUpdates(updates);
    const end = updates.find((update) => update.type === 'turn_end');
    if (end === undefined) this.#events.emit(entry, updates, this.turns.originOf(turnId));
    else void this.turns.onCompleted(entry, updates, end);
  }

  #onRecord(record: JsonObject): void {
    const updates = this.#decoder.decodeRecord(record);
    const { turn_id, root_turn_id } = asObject(record.payload);
    const turnId = this.work.promptIdOf(turn_id) === null ? root_turn_id : turn_id;
    if (updates.length > 0) this.#events.emit(record, updates, this.turns.originOf(turnId));
  }

  #follow(entry: JsonObject, isOwn: boolean): void {
    const { method } = entry;
    const params = asObject(entry.params);
    const turn = asObject(params.turn);
    switch (method) {
      case 'turn/started':
        if (isOwn) this.turns.onStarted(turn);
        else this.work.onSubagentStarted(String(params.threadId), turn);
        break;
      case 'turn/completed':
        this.requests.onTurnEnded(turn.id);
        if (isOwn) break;
        this.work.onSubagentEnded(turn);
        void this.thread.save(String(params.threadId));
        break;
      case 'thread/tokenUsage/updated':
        void this.thread.save(String(params.threadId));
        break;
      case 'item/started':
      case 'item/completed':
        this.#onItem(method === 'item/completed', params);
        if (method === 'item/completed' && isOwn) this.turns.onItem(entry);
        break;
      case 'serverRequest/resolved':
        this.requests.onResolved(JsonRpc.keyOf(params.requestId));
        break;
      case 'mcpServer/startupStatus/updated':
        if (params.status === 'failed') this.#reportFailedServer(params);
    }
  }

  #onItem(isCompleted: boolean, params: JsonObject): void {
    const item = asObject(params.item);
    this.requests.approvals.onItem(isCompleted, item);
    this.work.onItem(isCompleted, params);
    if (isCompleted && item.type === 'userMessage') void this.thread.save(String(params.threadId));
    // A command that asks is announced before it has a process.
    if (!isCompleted && this.thread.handshake.policy.isGuarded && item.source === 'unifiedExecStartup') {
      const message = `Codex started a command without asking, and was stopped. Check its rules and hooks for what allows this: ${item.command}`;
      this.#host.fail(new ActiveCliError('mode_violated', message));
    }
  }

  #reportFailedServer({ name, error }: JsonObject): void {
    if (this.#failedServers.has(name)) return;
    this.#failedServers.add(name);
    const message = `The MCP server "${name}" is not connected, so its tools are missing. Codex said: ${error}`;
    this.#host.reportError(new ActiveCliError('mcp_unavailable', message));
  }
}
