import type { AbstractEvent } from '../events/abstract-event.js';
import { ClaudeUsageReader } from '../formats/claude/usage-reader.js';
import type { SourceReducer } from '../log/source.js';
import type { Digest } from './digest.js';
import { DigestWriter } from './digest-writer.js';
import { hashId } from './ids.js';

/** Makes the digest of one log, by giving each entry to the reader of its format. */
export class DigestReducer implements SourceReducer<Digest> {
  readonly #digest = new DigestWriter();
  readonly #claude = new ClaudeUsageReader(this.#digest);

  addLine(bytes: Uint8Array, start: number, end: number): boolean {
    return this.#claude.readLine(bytes, start, end);
  }

  add(event: AbstractEvent): void {
    const time = event.timestamp?.getTime() ?? null;
    this.#digest.entryIds.push(hashId(event.uuid));
    this.#digest.addTime(time);
    this.#claude.read(event, time);
  }

  end(): Digest {
    return this.#digest.end(false);
  }
}
