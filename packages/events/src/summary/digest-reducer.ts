import type { AbstractEvent } from '../events/abstract-event.js';
import { AssistantEvent } from '../events/assistant-event.js';
import { ResultEvent } from '../events/result-event.js';
import { CLAUDE_FORMAT, type Format, formatOf } from '../formats/formats.js';
import type { SourceReducer } from '../log/source.js';
import { ClaudeUsageReader } from './claude/usage-reader.js';
import { DecodedUsageReader } from './decoded-usage.js';
import type { Digest } from './digest.js';
import { DigestWriter } from './digest-writer.js';
import { hashId } from './ids.js';
import { entryOf } from './maps.js';

/** Makes the digest of one log, by giving each entry to the reader of its format. */
export class DigestReducer implements SourceReducer<Digest> {
  readonly #digest = new DigestWriter();
  readonly #claude = new ClaudeUsageReader(this.#digest);
  readonly #others = new Map<Format, DecodedUsageReader>();
  #format: Format | undefined;
  #isReadable = false;

  addLine(bytes: Uint8Array, start: number, end: number): boolean {
    return this.#format === CLAUDE_FORMAT && this.#claude.lines.read(bytes, start, end);
  }

  add(event: AbstractEvent): void {
    const time = event.timestamp?.getTime() ?? null;
    this.#digest.entryIds.push(hashId(event.uuid));
    this.#digest.addTime(time);
    const format = formatOf(event.raw, this.#format);
    this.#format = format;
    this.#isReadable ||= format !== undefined || isReadableByGetters(event);
    if (format === undefined || format === CLAUDE_FORMAT) this.#claude.read(event, time);
    else entryOf(this.#others, format, () => new DecodedUsageReader(this.#digest, format)).read(event.raw, time);
  }

  end(): Digest {
    for (const reader of this.#others.values()) reader.end();
    return this.#digest.end(this.#digest.entryIds.length > 0 && !this.#isReadable);
  }
}

/** An adapter's own event classes may be readable where their entries are not. */
function isReadableByGetters(event: AbstractEvent): boolean {
  if (event instanceof ResultEvent) return event.usage !== null || event.costUsd !== null;
  return event instanceof AssistantEvent && (event.hasText() || event.toolCalls.length > 0);
}
