import type { AbstractEvent } from '../../events/abstract-event.js';
import { AssistantEvent } from '../../events/assistant-event.js';
import { ResultEvent } from '../../events/result-event.js';
import { SystemEvent } from '../../events/system-event.js';
import { UserEvent } from '../../events/user-event.js';
import { asObject, asObjects, asString } from '../../json.js';
import { unwrapProgress } from '../../log/repeats.js';
import type { DigestWriter } from '../../summary/digest-writer.js';
import { hashId } from '../../summary/ids.js';
import { isFromStream, StreamUsageReader } from './stream-usage.js';
import { TranscriptLineReader } from './transcript-lines.js';
import { TranscriptUsageReader } from './transcript-usage.js';

/** Reads the model calls and tool calls in Claude Code's entries, and in any event that has the same getters. */
export class ClaudeUsageReader {
  readonly #digest: DigestWriter;
  readonly #stream: StreamUsageReader;
  readonly #transcript: TranscriptUsageReader;
  readonly #lines: TranscriptLineReader;

  constructor(digest: DigestWriter) {
    this.#digest = digest;
    this.#stream = new StreamUsageReader(digest);
    this.#transcript = new TranscriptUsageReader(digest);
    this.#lines = new TranscriptLineReader(digest, this.#transcript);
  }

  /** Takes a line unparsed if it is an ordinary one of a transcript, and says whether it did. */
  readLine(bytes: Uint8Array, start: number, end: number): boolean {
    return this.#lines.read(bytes, start, end);
  }

  /** Takes any event. */
  read(entry: AbstractEvent, entryTime: number | null): void {
    const event = unwrapProgress(entry) ?? entry;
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
      // The result of a tool that the provider runs comes in the reply.
      for (const { tool_use_id, is_error, content } of asObjects(asObject(event.raw.message).content)) {
        const hasFailed = is_error === true || asString(asObject(content).type)?.endsWith('_error');
        if (hasFailed) digest.toolOutcomes.push({ id: hashId(asString(tool_use_id)), status: 'failed', time });
      }
    } else if (event instanceof UserEvent) {
      for (const { toolUseId, status } of event.toolResults) {
        if (status !== 'succeeded') digest.toolOutcomes.push({ id: hashId(toolUseId), status, time });
      }
    } else if (event instanceof ResultEvent) {
      for (const denial of asObjects(event.raw.permission_denials)) this.#addDenial(denial.tool_use_id, time);
    } else if (event instanceof SystemEvent && event.subtype === 'permission_denied') {
      this.#addDenial(event.raw.tool_use_id, time);
    }
  }

  #addDenial(toolUseId: unknown, time: number | null): void {
    if (typeof toolUseId === 'string')
      this.#digest.toolOutcomes.push({ id: hashId(toolUseId), status: 'denied', time });
  }
}
