import type { JsonObject, TaskUpdate, ToolCall, Update } from '@activecli/events';
import type { ConnectionHost, Task } from '@activecli/session';
import { type CallOrigin, EventBuilder } from '@activecli/session/adapter';
import type { Conversation, Row } from './conversation.js';
import type { FakeRecord } from './record.js';
import { Requests } from './requests.js';

export const DEFAULT_MODEL = 'fake-model';

/** A call that has not ended, with what is known so far of its answer. */
export interface OpenCall {
  readonly call: ToolCall;
  readonly origin: CallOrigin;
  input: JsonObject;
  wasAsked: boolean;
  output: string;
  /** What the host said, where the result is the host's. */
  told?: string | undefined;
}

/** The state that a CLI would keep in its process, and the way out for what the agent says. */
export class FakeProcess {
  readonly host: ConnectionHost;
  readonly conversation: Conversation;
  readonly record: FakeRecord;
  readonly events: EventBuilder;
  readonly requests: Requests;
  readonly openCalls = new Map<string, OpenCall>();
  readonly tasks = new Map<string, Task>();
  model: string;
  /** In US dollars; `null` once a model call has had no cost. */
  spentUsd: number | null = 0;
  isClosed = false;
  readonly #paths = new WeakMap<JsonObject, readonly string[]>();

  constructor(host: ConnectionHost, conversation: Conversation, record: FakeRecord) {
    this.host = host;
    this.conversation = conversation;
    this.record = record;
    this.model = host.options.model ?? DEFAULT_MODEL;
    this.events = new EventBuilder(host, (entry) => ({ sessionId: conversation.id, paths: this.#paths.get(entry) }));
    this.requests = new Requests(host, this.events);
  }

  /** Stores an update, and emits it as an entry of its own. @param paths - Those of the call that it announces. */
  emit(update: Update, origin: CallOrigin, paths?: readonly string[]): void {
    this.store({ update });
    if (this.isClosed) return;
    const entry = structuredClone({ ...update });
    if (paths !== undefined) this.#paths.set(entry, paths);
    if (update.type === 'task') this.#noteTask(update, origin);
    this.events.emit(entry, [entry], origin);
  }

  store(row: Row): void {
    this.conversation.rows.push(structuredClone(row));
    this.host.transcript?.save(this.conversation.id, { name: '', rows: [row] });
  }

  spend(costUsd: number | null): void {
    this.spentUsd = costUsd === null || this.spentUsd === null ? null : this.spentUsd + costUsd;
  }

  #noteTask({ id, status, ...task }: TaskUpdate, { promptId = null }: CallOrigin): void {
    if (status !== undefined && status !== 'running') this.tasks.delete(id);
    if (status !== 'running' || this.tasks.has(id)) return;
    const { kind = 'other', description = '', toolCallId = null } = task;
    this.tasks.set(id, { id, status, kind, description, toolCallId, promptId });
  }
}
