import { ConversationView, type TextUpdate, type ToolCallItem, type ToolResult, type Update } from '@activecli/events';
import type { Decision } from '@activecli/widget-policy';
import { type Message, targetOf } from '../messages.js';

const MAX_FAILURE_LENGTH = 400;

/** A row for one tool call. Later events with the same `id` add to it. */
interface ToolEvent {
  readonly type: 'tool';
  readonly id: string;
  readonly name?: string;
  /** The command, address or paths of the call. */
  readonly target?: string;
  readonly decision?: Decision;
  /** `text` is what the model was told, and is left empty on success. */
  readonly result?: Pick<ToolResult, 'status' | 'text'>;
}

/** What `GET /api/updates` sends. A `text` is a finished block, which replaces the `delta`s before it. */
type StreamEvent =
  | Exclude<Message, { type: 'status' | 'update' | 'decision' }>
  | { readonly type: 'delta' | 'text'; readonly text: string }
  | ToolEvent;

/** Turns the chat's messages into the simpler events of `GET /api/updates`, for a program with no `ConversationView`. */
export class EventStream {
  readonly #send: (event: StreamEvent) => void;
  readonly #view = new ConversationView();
  readonly #decisions = new Map<string, Decision>();
  /** The calls whose target is known. */
  readonly #described = new Set<string>();
  readonly #sent = new Set<string>();
  #workspace = '';

  constructor(send: (event: StreamEvent) => void) {
    this.#send = send;
  }

  readonly take = (message: Message): void => {
    if (message.type === 'hello') this.#workspace = message.workspace;
    if (message.type === 'update') {
      this.#view.apply(message.update);
      this.#sendUpdate(message.update);
    } else if (message.type === 'decision') {
      this.#decisions.set(message.id, message.decision);
      this.#sendCall(message.id);
    } else if (message.type !== 'status') {
      this.#send(message);
    } else if (message.problem !== null) {
      this.#sendOnce({ type: 'problem', text: message.problem });
    }
  };

  #sendUpdate(update: Update): void {
    if (update.type === 'text') this.#sendText(update);
    if (update.type !== 'tool_call') return;
    if (update.detail !== undefined) this.#described.add(update.id);
    this.#sendCall(update.id);
  }

  #sendText({ id, text }: TextUpdate): void {
    const item = this.#view.get(id);
    if (item?.type !== 'text' || item.parentId !== null) return;
    this.#send(item.isDone ? { type: 'text', text: item.text } : { type: 'delta', text });
  }

  /** The policy can decide about a call before the agent has described it. */
  #sendCall(id: string): void {
    const call = this.#view.get(id);
    if (call?.type !== 'tool_call' || !this.#described.has(id)) return;
    const row: ToolEvent = { type: 'tool', id, name: call.name, target: targetOf(call.detail, this.#workspace) };
    const [decision, result] = [this.#decisions.get(id), resultOf(call)];
    this.#sendOnce(row);
    if (decision !== undefined) this.#sendOnce({ ...row, decision });
    if (result !== null) this.#sendOnce({ type: 'tool', id, result });
  }

  #sendOnce(event: StreamEvent): void {
    const json = JSON.stringify(event);
    if (!this.#sent.has(json)) this.#send(event);
    this.#sent.add(json);
  }
}

function resultOf({ status, output }: ToolCallItem): Required<ToolEvent>['result'] | null {
  if (status === 'pending' || status === 'asking' || status === 'running') return null;
  if (status === 'succeeded') return { status, text: '' };
  return output === null ? null : { status, text: output.slice(0, MAX_FAILURE_LENGTH) };
}
