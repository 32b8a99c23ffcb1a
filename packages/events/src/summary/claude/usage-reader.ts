import type { AbstractEvent } from '../../events/abstract-event.js';
import { AssistantEvent } from '../../events/assistant-event.js';
import { isToolUse } from '../../events/claude/tools.js';
import { EventParser } from '../../events/event-parser.js';
import { ResultEvent } from '../../events/result-event.js';
import { SystemEvent } from '../../events/system-event.js';
import { isErrorResult, readToolResult } from '../../events/tool-result.js';
import { UserEvent } from '../../events/user-event.js';
import { wrappedEntryOf } from '../../formats/claude/entries.js';
import { isSeeded } from '../../formats/claude/seeded.js';
import { asObject, asObjects, asString, isObject, type JsonObject } from '../../json.js';
import type { DigestWriter } from '../digest-writer.js';
import { hashId } from '../ids.js';
import { isFromStream, StreamUsageReader } from './stream-usage.js';
import { TranscriptUsageReader } from './transcript-usage.js';

/** Reads the model calls and tool calls in Claude Code's entries, and in the events that the adapter kit builds. */
export class ClaudeUsageReader {
  readonly #digest: DigestWriter;
  readonly #stream: StreamUsageReader;
  readonly #transcript: TranscriptUsageReader;
  /** The calls of another conversation that a host put into this one. They count where they were made. */
  readonly #seededCalls = new Set<unknown>();

  constructor(digest: DigestWriter) {
    this.#digest = digest;
    this.#stream = new StreamUsageReader(digest);
    this.#transcript = new TranscriptUsageReader(digest);
  }

  /** Whether the meaning of an entry may depend on those before it. */
  get needsEveryEntry(): boolean {
    return this.#transcript.replyIds.isFollowing;
  }

  /** Takes any event. */
  read(given: AbstractEvent, givenTime: number | null): void {
    const wrapped = wrappedEntryOf(given.raw);
    const event = wrapped === null ? given : new EventParser().classify(wrapped);
    const time = event === given ? givenTime : (event.timestamp?.getTime() ?? null);
    if (isFromStream(event)) this.#stream.read(event, time);
    else this.#transcript.read(event.raw, event.sessionId, time);
    this.#readTools(event, time);
    const mode = asString(given.raw.permissionMode);
    if (mode !== null) this.#digest.permissionModes.add(mode);
  }

  #readTools(event: AbstractEvent, time: number | null): void {
    const { raw } = event;
    if (event instanceof AssistantEvent || event instanceof UserEvent) {
      // The kit gives an event its values, whatever shape the entry has.
      if (Object.hasOwn(event, 'toolCalls') || Object.hasOwn(event, 'toolResults')) this.#readBuiltEvent(event, time);
      else this.#readBlocks(raw, time);
    } else if (event instanceof ResultEvent) {
      for (const denial of asObjects(raw.permission_denials)) this.#addDenial(denial.tool_use_id, time);
    } else if (event instanceof SystemEvent && event.subtype === 'permission_denied') {
      this.#addDenial(raw.tool_use_id, time);
    }
  }

  /** The events' getters would also read each call's input and each result's text, which is most of a transcript. */
  #readBlocks(entry: JsonObject, time: number | null): void {
    const message = asObject(entry.message);
    if (!Array.isArray(message.content)) return;
    for (const block of message.content as unknown[]) {
      if (!isObject(block)) continue;
      if (isToolUse(block) && entry.type === 'assistant') {
        if (isSeeded(message)) this.#seededCalls.add(block.id);
        else this.#digest.addToolCall({ id: hashId(asString(block.id)), name: asString(block.name) ?? '', time });
      } else if (isErrorResult(block) && !this.#seededCalls.has(block.tool_use_id)) {
        const { toolUseId, status } = readToolResult(block, entry);
        this.#digest.addToolCall({ id: hashId(toolUseId), status, time });
      }
    }
  }

  #readBuiltEvent(event: AssistantEvent | UserEvent, time: number | null): void {
    for (const { toolUseId, toolName } of event instanceof AssistantEvent ? event.toolCalls : [])
      this.#digest.addToolCall({ id: hashId(toolUseId), name: toolName, time });
    for (const { toolUseId, status } of event instanceof UserEvent ? event.toolResults : [])
      this.#digest.addToolCall({ id: hashId(toolUseId), status, time });
  }

  #addDenial(toolUseId: unknown, time: number | null): void {
    if (typeof toolUseId === 'string') this.#digest.addToolCall({ id: hashId(toolUseId), status: 'denied', time });
  }
}
