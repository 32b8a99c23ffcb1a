import { agentNameOf } from '../agent-name.js';
import type { AbstractEvent } from '../events/abstract-event.js';
import type { JsonObject } from '../json.js';
import type { SourceReducer } from '../log/source.js';
import type { Decoder } from '../updates/decoder.js';
import type { Update } from '../updates/update.js';
import { DecodedUsageReader } from './decoded-usage.js';
import type { Digest } from './digest.js';
import { DigestWriter } from './digest-writer.js';
import { NO_ID } from './ids.js';

/** What `summarize` needs of an adapter. */
export interface DecodingAdapter {
  /** The agent's name. */
  readonly name: string;
  /** Makes the decoder for one log. */
  createDecoder(): Decoder;
}

/** Makes the digest of one log from the updates of an adapter's decoder. The log is one conversation. */
export class AdapterReducer implements SourceReducer<Digest> {
  readonly #digest = new DigestWriter();
  readonly #reader: DecodedUsageReader;
  /** Whether any entry gave an update; `null` until there is an entry. */
  #isReadable: boolean | null = null;

  /** @param source - The log's name, which without its folder and its ending is the conversation's id. */
  constructor(adapter: DecodingAdapter, source: string) {
    const decoder = adapter.createDecoder();
    const decode = (entry: JsonObject): readonly Update[] => {
      const updates = decoder.decode(entry);
      this.#isReadable ||= updates.length > 0;
      return updates;
    };
    const sessionId = source.replace(/^.*[\\/]|\.(jsonl?|ndjson)(\.gz|\.zst)?$/gs, '');
    const watched = { decode, end: (): readonly Update[] => decoder.end?.() ?? [] };
    this.#reader = new DecodedUsageReader(this.#digest, watched, agentNameOf(adapter.name), sessionId);
  }

  add({ raw }: AbstractEvent): void {
    this.#digest.addEntry(NO_ID, null);
    this.#reader.read(raw);
  }

  end(): Digest {
    this.#reader.end();
    return this.#digest.end(this.#isReadable === false);
  }
}
