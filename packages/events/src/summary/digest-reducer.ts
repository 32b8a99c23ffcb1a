import type { AbstractEvent } from '../events/abstract-event.js';
import { updatesCarriedBy } from '../events/carried-updates.js';
import { type Format, formatOf } from '../formats/formats.js';
import type { SourceReducer } from '../log/source.js';
import { ClaudeUsageReader } from './claude/usage-reader.js';
import type { Digest } from './digest.js';
import { DigestWriter, type UsageReader } from './digest-writer.js';
import { hashId } from './ids.js';
import { entryOf } from './maps.js';
import { readersOf } from './usage-readers.js';

export { AdapterReducer } from './adapter-reducer.js';

/** Makes the digest of one log, by giving each entry to the reader of its format. */
export class DigestReducer implements SourceReducer<Digest> {
  readonly #digest = new DigestWriter();
  readonly #claude = new ClaudeUsageReader(this.#digest);
  readonly #others = new Map<Format, UsageReader[]>();
  #format: Format | undefined;
  /** Whether any entry was of a known format; `null` until there is an entry. */
  #isReadable: boolean | null = null;

  add(event: AbstractEvent): void {
    const time = event.timestamp?.getTime() ?? null;
    this.#digest.addEntry(hashId(event.uuid), time);
    const format = formatOf(event.raw, this.#format);
    this.#format = format;
    this.#isReadable ||= format !== undefined || updatesCarriedBy(event) !== undefined;
    if (format === undefined || format.id === 'claude') {
      this.#claude.read(event, time);
    } else {
      for (const reader of entryOf(this.#others, format, () => readersOf(format, this.#digest)))
        reader.read(event.raw, time);
    }
  }

  end(): Digest {
    for (const reader of [...this.#others.values()].flat()) reader.end?.();
    return this.#digest.end(this.#isReadable === false);
  }
}
