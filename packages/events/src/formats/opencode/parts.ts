import { asObject, asString, type JsonObject } from '../../json.js';
import type { PlanUpdate, TextUpdate, ToolCallUpdate } from '../../updates/update.js';
import { timeIn } from './entries.js';
import { readToolPart, toolStatusOf } from './tools.js';

/** Turns the parts of replies into updates. A part changes in place, and may be read again: only what is new is given. */
export class PartReader {
  /** By a subagent's conversation, the call that launched it. */
  readonly launchers = new Map<unknown, string>();
  /** By a part's id, how many characters have been given; infinity once it is done. */
  readonly #lengths = new Map<string, number>();
  /** By a part's id. */
  readonly #calls = new Map<string, { readonly id: string; readonly status: string }>();
  readonly #callIds = new Set<string>();

  /** @param isFinal - Whether the part's reply has ended. */
  read(part: JsonObject, isFinal: boolean): (TextUpdate | ToolCallUpdate | PlanUpdate)[] {
    const id = asString(part.id) ?? `part-${this.#lengths.size + this.#calls.size}`;
    if (part.type === 'tool') return this.#readCall(id, part);
    if (part.type !== 'text' && part.type !== 'reasoning') return [];
    const [whole, given] = [asString(part.text) ?? '', this.#lengths.get(id) ?? 0];
    const isDone = isFinal || timeIn(part, 'end') !== null;
    if (given === Infinity || whole === '' || (whole.length <= given && !isDone)) return [];
    this.#lengths.set(id, isDone ? Infinity : whole.length);
    return [
      { type: part.type === 'text' ? 'text' : 'thinking', id, text: whole.slice(given), ...(isDone && { isDone }) },
    ];
  }

  #readCall(partId: string, part: JsonObject): (ToolCallUpdate | PlanUpdate)[] {
    const [known, status] = [this.#calls.get(partId), toolStatusOf(part)];
    const callId = asString(part.callID);
    // Some providers number their calls anew in each reply.
    const id = known?.id ?? (callId === null || this.#callIds.has(callId) ? partId : callId);
    this.#callIds.add(id);
    this.#calls.set(partId, { id, status });
    const { sessionId } = asObject(asObject(part.state).metadata);
    if (typeof sessionId === 'string' && !this.launchers.has(sessionId)) this.launchers.set(sessionId, id);
    return status === known?.status ? [] : readToolPart(id, part);
  }
}
