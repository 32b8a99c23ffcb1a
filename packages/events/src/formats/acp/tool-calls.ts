import { asObject, asObjects, asString, type JsonObject } from '../../json.js';
import type { ToolCallUpdate } from '../../updates/update.js';
import { isFinal } from './message.js';
import { type DescribedCall, type ToolNamer, TrackedCall } from './tracked-call.js';

/** The tool calls of a conversation. An agent may use an id again, and each such call gets an id of its own. */
export class ToolCalls {
  /** The call that the latest message was about. */
  latest: DescribedCall | null = null;
  readonly #nameTool: ToolNamer | undefined;
  /** By the agent's id, the calls that have not ended. */
  readonly #open = new Map<string, TrackedCall>();
  readonly #requests = new Map<unknown, { readonly tracked: TrackedCall; readonly options: JsonObject[] }>();
  /** By the agent's id, how many calls have had it. */
  readonly #uses = new Map<string, number>();
  readonly #endedInTurn = new Set<string>();
  #lastWholeCall: string | null = null;

  constructor(nameTool: ToolNamer | undefined) {
    this.#nameTool = nameTool;
  }

  get isAnyOpen(): boolean {
    return this.#open.size > 0;
  }

  /** Whether these fields are the first word of a call. */
  begins({ toolCallId }: JsonObject): boolean {
    const id = asString(toolCallId) ?? '';
    return !this.#open.has(id) && !this.#endedInTurn.has(id);
  }

  /** A `tool_call` or a `tool_call_update`. */
  onUpdate(fields: JsonObject): ToolCallUpdate[] {
    const id = asString(fields.toolCallId) ?? '';
    const known = this.#open.get(id);
    const announces = fields.sessionUpdate === 'tool_call';
    if (announces ? this.#isRepeat(fields) : known === undefined && this.#endedInTurn.has(id)) return [];
    const isAnother = announces && known?.wasAnnounced === true && known.permission !== null;
    const closed = isAnother ? this.#close(id) : [];
    const tracked = this.#track(id);
    const update = tracked.update(fields);
    this.latest = tracked.described;
    if (tracked.hasEnded) {
      this.#open.delete(id);
      this.#endedInTurn.add(id);
    }
    return [...closed, update];
  }

  /** A `session/request_permission`. */
  onRequest({ id: requestId, params }: JsonObject, fields: JsonObject): ToolCallUpdate[] {
    const id = asString(fields.toolCallId) ?? '';
    const closed = id === '' || this.#open.get(id)?.permission === 'refused' ? this.#close(id) : [];
    const tracked = this.#track(id);
    this.#requests.set(requestId, { tracked, options: asObjects(asObject(params).options) });
    const { update, described } = tracked.ask(fields);
    this.latest = described;
    return [...closed, update];
  }

  /** The client's answer to a request. */
  onAnswer({ id, result }: JsonObject): ToolCallUpdate[] {
    const request = this.#requests.get(id);
    if (request === undefined) return [];
    this.#requests.delete(id);
    const { tracked, options } = request;
    const { outcome, optionId } = asObject(asObject(result).outcome);
    const kind = outcome === 'selected' ? options.find((option) => option.optionId === optionId)?.kind : null;
    const isApproved = kind === 'allow_once' || kind === 'allow_always';
    tracked.permission = isApproved ? 'approved' : 'refused';
    if (!isApproved) tracked.failure ??= 'denied';
    this.latest = tracked.described;
    const permission = isApproved ? 'approved' : outcome === 'selected' ? 'denied' : 'cancelled';
    return [{ type: 'tool_call', id: tracked.id, permission }];
  }

  /** The client's `session/cancel`. */
  onCancel(): void {
    for (const tracked of this.#open.values()) tracked.failure ??= 'interrupted';
  }

  endTurn(): ToolCallUpdate[] {
    const updates = [...this.#open.keys()].flatMap((id) => this.#close(id));
    this.#requests.clear();
    this.#endedInTurn.clear();
    this.#lastWholeCall = null;
    return updates;
  }

  #track(id: string): TrackedCall {
    const known = this.#open.get(id);
    if (known !== undefined) return known;
    const use = (this.#uses.get(id) ?? 0) + 1;
    const tracked = new TrackedCall(use === 1 && id !== '' ? id : `${id}#${use}`, this.#nameTool);
    this.#uses.set(id, use);
    this.#open.set(id, tracked);
    return tracked;
  }

  /** An agent need not say that a refused call has ended. */
  #close(id: string): ToolCallUpdate[] {
    const tracked = this.#open.get(id);
    this.#open.delete(id);
    return tracked?.failure === 'denied' ? [{ type: 'tool_call', id: tracked.id, status: 'denied', output: '' }] : [];
  }

  /** A notification that both begins and ends a call makes two events, and so is twice in a log of saved events. */
  #isRepeat(fields: JsonObject): boolean {
    const before = this.#lastWholeCall;
    const isWhole = isFinal(fields.status);
    this.#lastWholeCall = isWhole ? JSON.stringify(fields) : null;
    return isWhole && before === this.#lastWholeCall;
  }
}
