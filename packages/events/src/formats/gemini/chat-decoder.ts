import { asObject, asObjects, asStrings, type JsonObject } from '../../json.js';
import type { Decoder } from '../../updates/decoder.js';
import { rewindNotice } from '../../updates/notices.js';
import type { Update } from '../../updates/update.js';
import { isChatHeader, messagesIn } from './chat-entries.js';
import { ChatMessageReader } from './chat-messages.js';

/** Decodes Gemini CLI's chats, each at its end, since later entries change and remove messages. */
export class GeminiChatDecoder implements Decoder {
  readonly #reader = new ChatMessageReader();
  #header: JsonObject = {};
  /** The present messages by id, in order. */
  #messages = new Map<unknown, JsonObject>();
  /** The tokens of every reply, since one that was removed was still paid for. */
  #usage: Update[] = [];

  decode(entry: JsonObject): readonly Update[] {
    const isNewChat = isChatHeader(entry) && entry.sessionId !== this.#header.sessionId;
    const updates = isNewChat ? this.end() : [];
    if (isNewChat) this.#header = entry;
    if ('$rewindTo' in entry) this.#rewindTo(entry.$rewindTo);
    if (Array.isArray(asObject(entry.$set).messages)) this.#messages.clear();
    if ('$patch' in entry) this.#patch(asObject(entry.$patch));
    for (const message of messagesIn(entry)) {
      this.#messages.set(message.id, message);
      this.#usage.push(...this.#reader.readUsage(message, this.#header));
    }
    return updates;
  }

  end(): readonly Update[] {
    const updates = [...this.#messages.values()].flatMap((message) => this.#reader.read(message, this.#header));
    this.#messages = new Map();
    return updates.concat(this.#usage.splice(0));
  }

  /** Like Gemini CLI, it takes a message that it does not know to be before all the others. */
  #rewindTo(id: unknown): void {
    const ids = [...this.#messages.keys()];
    for (const removed of ids.slice(Math.max(0, ids.indexOf(id)))) this.#messages.delete(removed);
  }

  #patch(patch: JsonObject): void {
    for (const { id, content } of [patch, ...asObjects(patch.updates)]) {
      const message = this.#messages.get(id);
      if (message !== undefined && content !== undefined) this.#messages.set(id, { ...message, content });
    }
    for (const id of asStrings(patch.removeIds)) this.#messages.delete(id);
    for (const id of asStrings(patch.orderIds)) {
      const message = this.#messages.get(id);
      if (message !== undefined && this.#messages.delete(id)) this.#messages.set(id, message);
    }
  }
}

/** Decodes a chat that is still being written. What a rewind removes has been given already, so a notice says so. */
export class GrowingGeminiChatDecoder implements Decoder {
  readonly #reader = new ChatMessageReader();
  #header: JsonObject = {};

  decode(entry: JsonObject): readonly Update[] {
    if (typeof entry.$rewindTo === 'string') return [rewindNotice(entry.$rewindTo)];
    if (isChatHeader(entry)) this.#header = entry;
    return messagesIn(entry).flatMap((message) => [
      ...this.#reader.read(message, this.#header),
      ...this.#reader.readUsage(message, this.#header),
    ]);
  }
}
