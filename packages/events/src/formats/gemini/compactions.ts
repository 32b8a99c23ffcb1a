import { asObjects, type JsonObject } from '../../json.js';
import { messagesIn, textOf } from './chat-entries.js';

/** The `type` that a compaction's summary is given here. In the chat it has the user's. */
export const SUMMARY_TYPE: string = 'summary';

const ACKNOWLEDGEMENT = 'Got it. Thanks for the additional context!';

/**
 * Tells a chat's compactions from what was said. Gemini CLI stores one as a summary in the user's role, a reply that no
 * model wrote, and copies of the latest messages under new ids. Only that reply shows what the summary was.
 */
export class Compactions {
  /** By the id of each message that is left out, the prompt that it repeats, if it does. */
  readonly #hidden = new Map<unknown, unknown>();
  /** By its text, the id of the latest such prompt. */
  readonly #prompts = new Map<string, unknown>();
  #last: JsonObject = {};
  #isCopying = false;

  /** The entry's messages, with a compaction as one of {@link SUMMARY_TYPE}. An earlier entry may have had its id. */
  messagesOf(entry: JsonObject): JsonObject[] {
    const hasEarlierPrompts = this.#prompts.size > 0;
    const messages: JsonObject[] = [];
    for (const message of messagesIn(entry)) {
      if (this.#hidden.has(message.id) || this.#hideCopy(message)) continue;
      if (isReplyToSummary(message, this.#last)) {
        if (messages.at(-1) === this.#last) messages.pop();
        messages.push({ ...this.#last, type: SUMMARY_TYPE });
        this.#hidden.set(this.#last.id, undefined).set(message.id, undefined);
        this.#isCopying = hasEarlierPrompts;
      } else {
        if (message.type === 'user') this.#prompts.set(textOf(message.content), message.id);
        messages.push(message);
      }
      this.#last = message;
    }
    this.#isCopying &&= typeof entry.id === 'string';
    return messages;
  }

  /** The id under which a message was given, which differs for a copy of a prompt. */
  originalOf(id: unknown): unknown {
    return this.#hidden.get(id) ?? id;
  }

  #hideCopy({ id, type, model, content }: JsonObject): boolean {
    if (!this.#isCopying) return false;
    const original = type === 'user' ? this.#prompts.get(textOf(content)) : undefined;
    const isResult = asObjects(content).some((part) => 'functionResponse' in part);
    this.#isCopying = type === 'gemini' ? model === undefined : original !== undefined || isResult;
    if (this.#isCopying) this.#hidden.set(id, original);
    return this.#isCopying;
  }
}

function isReplyToSummary({ type, model, content }: JsonObject, before: JsonObject): boolean {
  if (type !== 'gemini' || model !== undefined || before.type !== 'user') return false;
  return textOf(content) === ACKNOWLEDGEMENT || textOf(before.content).includes('<state_snapshot>');
}
