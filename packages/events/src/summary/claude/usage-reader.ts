import type { AbstractEvent } from '../../events/abstract-event.js';
import { AssistantEvent } from '../../events/assistant-event.js';
import { EventParser } from '../../events/event-parser.js';
import { ResultEvent } from '../../events/result-event.js';
import { SystemEvent } from '../../events/system-event.js';
import { serverResultsOf, type ToolResult } from '../../events/tool-result.js';
import { UserEvent } from '../../events/user-event.js';
import { wrappedEntryOf } from '../../formats/claude/subagents.js';
import { asObjects, asString } from '../../json.js';
import type { DigestWriter } from '../digest-writer.js';
import { hashId } from '../ids.js';
import { isFromStream, StreamUsageReader } from './stream-usage.js';
import { TranscriptLineReader } from './transcript-lines.js';
import { TranscriptUsageReader } from './transcript-usage.js';

/** Reads the model calls and tool calls in Claude Code's entries, and in the events that the adapter kit builds. */
export class ClaudeUsageReader {
  /** The quick way for the ordinary lines of a transcript. */
  readonly lines: TranscriptLineReader;
  readonly #digest: DigestWriter;
  readonly #stream: StreamUsageReader;
  readonly #transcript: TranscriptUsageReader;

  constructor(digest: DigestWriter) {
    this.#digest = digest;
    this.#stream = new StreamUsageReader(digest);
    this.#transcript = new TranscriptUsageReader(digest);
    this.lines = new TranscriptLineReader(digest, this.#transcript);
  }

  /** Takes any event. */
  read(entry: AbstractEvent, entryTime: number | null): void {
    const wrapped = wrappedEntryOf(entry.raw);
    const event = wrapped === null ? entry : new EventParser().classify(wrapped);
    const time = event === entry ? entryTime : (event.timestamp?.getTime() ?? null);
    (isFromStream(event) ? this.#stream : this.#transcript).read(event, time);
    this.#readTools(event, time);
    const mode = asString(entry.raw.permissionMode);
    if (mode !== null) this.#digest.permissionModes.add(mode);
  }

  #readTools(event: AbstractEvent, time: number | null): void {
    const digest = this.#digest;
    if (event instanceof AssistantEvent) {
      for (const { toolUseId, toolName } of event.toolCalls) digest.addToolCall(hashId(toolUseId), toolName, time);
      this.#addResults(serverResultsOf(event.raw), time);
    } else if (event instanceof UserEvent) {
      this.#addResults(event.toolResults, time);
    } else if (event instanceof ResultEvent) {
      for (const denial of asObjects(event.raw.permission_denials)) this.#addDenial(denial.tool_use_id, time);
    } else if (event instanceof SystemEvent && event.subtype === 'permission_denied') {
      this.#addDenial(event.raw.tool_use_id, time);
    }
  }

  #addResults(results: readonly ToolResult[], time: number | null): void {
    for (const { toolUseId, status } of results) {
      if (status !== 'succeeded') this.#digest.toolOutcomes.push({ id: hashId(toolUseId), status, time });
    }
  }

  #addDenial(toolUseId: unknown, time: number | null): void {
    if (typeof toolUseId === 'string')
      this.#digest.toolOutcomes.push({ id: hashId(toolUseId), status: 'denied', time });
  }
}
