import { asObject, asObjects, asString, type JsonObject } from '../json.js';
import type { ToolCall } from '../tool-call.js';
import { readUsage, type Usage } from '../usage.js';
import { AbstractEvent } from './abstract-event.js';
import { isToolUse, readToolCall } from './claude/tools.js';
import { blocksOf, textOf } from './content.js';

/** A finished part of the assistant's reply: text, thinking or a tool call. */
export class AssistantEvent extends AbstractEvent {
  /** Whether an entry is of this class. */
  static matches(raw: JsonObject): boolean {
    return raw.type === 'assistant';
  }

  /** The text blocks, joined. Empty when the assistant only thought or called a tool. */
  get text(): string {
    return textOf(this.#message.content, '');
  }

  /** Whether there is any text to show. */
  hasText(): boolean {
    return this.text !== '';
  }

  /** The thinking blocks, joined. */
  get thinking(): string {
    return blocksOf(this.#message.content, 'thinking')
      .map((block) => asString(block.thinking) ?? '')
      .join('');
  }

  /** The tools that the assistant wants to use. They have not run yet, unless the model API runs them itself. */
  get toolCalls(): ToolCall[] {
    return asObjects(this.#message.content)
      .filter(isToolUse)
      .map((block) => readToolCall(block.id, block.name, block.input));
  }

  /** Shared by all the entries of one reply. */
  get messageId(): string | null {
    return asString(this.#message.id);
  }

  /** The model that replied; `<synthetic>` when the CLI itself reports an API failure. */
  get model(): string | null {
    return asString(this.#message.model);
  }

  /** Repeated on each entry of a reply, and in a stream only an opening figure: do not add these up. */
  get usage(): Usage | null {
    return readUsage(this.#message.usage);
  }

  /** Why the model stopped, once that is known. */
  get stopReason(): string | null {
    return asString(this.#message.stop_reason);
  }

  get #message(): JsonObject {
    return asObject(this.raw.message);
  }
}
