import { asObject, asObjects, asStrings, type JsonObject } from '../../json.js';
import type { Decoder } from '../../updates/decoder.js';
import { rewindNotice } from '../../updates/notices.js';
import type { Update } from '../../updates/update.js';
import { isChatHeader } from './chat-entries.js';
import { ChatMessageReader } from './chat-messages.js';
import { Compactions, SUMMARY_TYPE } from './compactions.js';

/** Decodes Gemini CLI's chats, each at its end, since later entries change and remove messages. */
export class GeminiChatDecoder implements Decoder {
  readonly #reader = new ChatMessageReader();
  #header: JsonObject = {};
  /** The present messages by id, in order. */
  #messages = new Map<unknown, JsonObject>();
  #compactions = new Compactions();
  /** The ids of what a compaction took from the model. It was still said, so it stays. */
  #compacted = new Set<unknown>();
  /** The tokens of every reply, since one that was removed was still paid for. */
  #usage: Update[] = [];

  decode(entry: JsonObject): readonly Update[] {
    const isNewChat = isChatHeader(entry) && entry.sessionId !== this.#header.sessionId;
    const updates = isNewChat ? this.end() : [];
    if (isNewChat) this.#header = entry;
    const messages = this.#compactions.messagesOf(entry);
    const summary = messages.find(({ type }) => type === SUMMARY_TYPE);
    if (summary !== undefined) this.#compacted = new Set([...this.#messages.keys(), summary.id]);
    if ('$rewindTo' in entry) this.#rewindTo(this.#compactions.originalOf(entry.$rewindTo));
    if (Array.isArray(asObject(entry.$set).messages)) this.#remove([...this.#messages.keys()]);
    if ('$patch' in entry) this.#patch(asObject(entry.$patch));
    for (const message of messages) {
      this.#messages.set(message.id, message);
      this.#usage.push(...this.#reader.readUsage(message, this.#header));
    }
    return updates;
  }

  end(): readonly Update[] {
    const updates = [...this.#messages.values()].flatMap((message) => this.#reader.read(message, this.#header));
    this.#messages = new Map();
    this.#compactions = new Compactions();
    this.#compacted = new Set();
    return updates.concat(this.#usage.splice(0));
  }

  /** Like Gemini CLI, it takes a message that it does not know to be before all the others. */
  #rewindTo(id: unknown): void {
    const ids = [...this.#messages.keys()];
    for (const removed of ids.slice(Math.max(0, ids.indexOf(id)))) this.#messages.delete(removed);
  }

  #remove(ids: readonly unknown[]): void {
    for (const id of ids) if (!this.#compacted.has(id)) this.#messages.delete(id);
  }

  #patch(patch: JsonObject): void {
    for (const { id, content } of [patch, ...asObjects(patch.updates)]) {
      const message = this.#messages.get(id);
      if (message !== undefined && content !== undefined) this.#messages.set(id, { ...message, content });
    }
    this.#remove(asStrings(patch.removeIds));
    for (const id of asStrings(patch.orderIds)) {
      const message = this.#messages.get(id);
      if (message !== undefined && this.#messages.delete(id)) this.#messages.set(id, message);
    }
  }
}

/** Decodes a chat that is still being written. What a rewind removes has been given already, so a notice says so. */
export class GrowingGeminiChatDecoder implements Decoder {
  readonly #reader = new ChatMessageReader();
  readonly #compactions = new Compactions();
  #header: JsonObject = {};
  #promptId: string | undefined;

  decode(entry: JsonObject): readonly Update[] {
    if (typeof entry.$rewindTo === 'string')
      return [rewindNotice(String(this.#compactions.originalOf(entry.$rewindTo)))];
    if (isChatHeader(entry)) this.#header = entry;
    return this.#compactions.messagesOf(entry).flatMap((message) => this.#read(message));
  }

  #read(message: JsonObject): Update[] {
    const updates = [...this.#reader.read(message, this.#header), ...this.#reader.readUsage(message, this.#header)];
    // A summary looks like a prompt until the entry after it.
    if (message.type === SUMMARY_TYPE && message.id === this.#promptId)
      updates.unshift(rewindNotice(String(message.id)));
    this.#promptId = updates.find((update) => update.type === 'prompt')?.id ?? this.#promptId;
    return updates;
  }
}
