import type { AbstractEvent } from '../events/abstract-event.js';
import { AssistantEvent } from '../events/assistant-event.js';
import { PermissionRequestEvent } from '../events/permission-request-event.js';
import { ResultEvent } from '../events/result-event.js';
import { TextDeltaEvent } from '../events/text-delta-event.js';
import { UserEvent } from '../events/user-event.js';
import { turnEndOf } from '../formats/claude/turn-end.js';
import { withoutBlanks } from '../json.js';
import type { Decoder } from './decoder.js';
import { detailOf } from './detail-of.js';
import type { Update } from './update.js';

/** Gets updates from the getters of the event classes, for an adapter that has no decoder of its own. */
export class EventDecoder implements Decoder<AbstractEvent> {
  readonly #idPrefix: string;
  /** The text block that each agent is streaming, by its parent's id. */
  readonly #streamed = new Map<string | null, { readonly id: string; text: string }>();
  /** The calls that have no id and no result yet. Their results are taken to come in order. */
  readonly #unnamedCalls: string[] = [];
  #idCount = 0;
  #hasReplied = false;

  /** @param idPrefix - Begins the ids that are made up. Each process of a conversation needs its own. */
  constructor(idPrefix: string = 'item') {
    this.#idPrefix = idPrefix;
  }

  decode(event: AbstractEvent): readonly Update[] {
    if (event instanceof TextDeltaEvent) return this.#readDelta(event);
    if (event instanceof AssistantEvent) return this.#readReply(event);
    if (event instanceof UserEvent) return this.#readUserEvent(event);
    if (event instanceof ResultEvent) return this.#readResult(event);
    if (!(event instanceof PermissionRequestEvent) || event.toolUseId === null) return [];
    const { toolUseId: id, toolName: name, kind, input, detail } = event;
    return [{ type: 'tool_call', id, ...stampOf(event), name, kind, status: 'asking', input, detail }];
  }

  #readDelta({ text, parentToolUseId: parentId }: TextDeltaEvent): Update[] {
    const block = this.#streamed.get(parentId) ?? { id: this.#nextId(), text: '' };
    this.#streamed.set(parentId, block);
    this.#hasReplied = true;
    block.text += text;
    return [{ type: 'text', id: block.id, text, ...(parentId !== null && { parentId }) }];
  }

  #readReply(event: AssistantEvent): Update[] {
    const { thinking, text: whole, toolCalls, parentToolUseId } = event;
    const stamp = stampOf(event);
    const out: Update[] = [];
    if (thinking !== '') out.push({ type: 'thinking', id: this.#nextId(), ...stamp, text: thinking, isDone: true });
    const block = this.#streamed.get(parentToolUseId);
    if (whole !== '' || (block !== undefined && toolCalls.length > 0)) {
      const { id, text: streamed } = block ?? { id: this.#nextId(), text: '' };
      const isContinued = whole === '' || whole.startsWith(streamed);
      if (!isContinued) out.push({ type: 'text', id, ...stamp, text: '', isErased: true });
      out.push({ type: 'text', id, ...stamp, text: isContinued ? whole.slice(streamed.length) : whole, isDone: true });
      this.#streamed.delete(parentToolUseId);
      this.#hasReplied = true;
    }
    for (const call of toolCalls) {
      const { toolUseId, toolName: name, kind, input } = call;
      const id = toolUseId ?? this.#nextId();
      if (toolUseId === null) this.#unnamedCalls.push(id);
      out.push({ type: 'tool_call', id, ...stamp, name, kind, status: 'pending', input, detail: detailOf(call) });
    }
    return out;
  }

  #readUserEvent(event: UserEvent): Update[] {
    const { prompt, toolResults } = event;
    if (prompt !== null) return [{ type: 'prompt', id: event.uuid ?? this.#nextId(), ...stampOf(event), text: prompt }];
    return toolResults.map(({ toolUseId, status, text: output }) => {
      const id = toolUseId ?? this.#unnamedCalls.shift() ?? this.#nextId();
      return { type: 'tool_call', id, ...stampOf(event), status, output };
    });
  }

  /** Some CLIs give their reply only in the result. */
  #readResult(event: ResultEvent): Update[] {
    const end = turnEndOf(this.#nextId(), event);
    const text = this.#hasReplied || end.status !== 'completed' ? '' : event.text;
    this.#hasReplied = false;
    this.#streamed.delete(null);
    this.#unnamedCalls.length = 0;
    return text === '' ? [end] : [{ type: 'text', id: this.#nextId(), text, isDone: true }, end];
  }

  #nextId(): string {
    return `${this.#idPrefix}-${++this.#idCount}`;
  }
}

function stampOf(event: AbstractEvent): { parentId?: string; time?: number } {
  return withoutBlanks({ parentId: event.parentToolUseId, time: event.timestamp?.getTime() });
}
