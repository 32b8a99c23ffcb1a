import type { AbstractEvent, JsonObject, TextUpdate } from '@activecli/events';
import { AssistantEvent, TextDeltaEvent } from '@activecli/events/wire';
import { withValues } from './with-values.js';

interface Block {
  readonly first: TextUpdate;
  readonly chunks: JsonObject[];
  text: string;
}

/** Turns updates of text and thinking into a `TextDeltaEvent` for each chunk and an `AssistantEvent` for each block. */
export class TextEvents {
  readonly #open = new Map<string, Block>();
  #lastText = '';

  eventsOf(update: TextUpdate, entry: JsonObject): AbstractEvent[] {
    const { id, type, text, isDone, isErased } = update;
    if (isErased) {
      this.#open.delete(id);
      return [];
    }
    const block = this.#open.get(id) ?? { first: update, chunks: [], text: '' };
    this.#open.set(id, block);
    if (isDone && block.text === '') return this.#finish({ ...block, text }, entry);
    block.text += text;
    if (text !== '') block.chunks.push(entry);
    const values = { text, parentToolUseId: block.first.parentId };
    const deltas = type === 'text' && text !== '' ? [withValues(new TextDeltaEvent(entry), values)] : [];
    return isDone ? [...deltas, ...this.#finish(block)] : deltas;
  }

  /** Finishes the main conversation's open blocks, and gives the turn's last text. */
  endTurn(): { events: AbstractEvent[]; text: string } {
    const events = [...this.#open.values()].flatMap((block) => (block.first.parentId ? [] : this.#finish(block)));
    const text = this.#lastText;
    this.#lastText = '';
    return { events, text };
  }

  #finish({ first, chunks, text }: Block, raw: JsonObject = { messages: chunks }): AbstractEvent[] {
    this.#open.delete(first.id);
    if (text === '') return [];
    if (first.type === 'text' && !first.parentId) this.#lastText = text;
    const values = { text: '', thinking: '', toolCalls: [], parentToolUseId: first.parentId, [first.type]: text };
    return [withValues(new AssistantEvent(raw), values)];
  }
}
