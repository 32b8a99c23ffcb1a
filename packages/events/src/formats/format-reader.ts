import type { AbstractEvent } from '../events/abstract-event.js';
import { updatesCarriedBy } from '../events/carried-updates.js';
import type { Decoder } from '../updates/decoder.js';
import type { Update } from '../updates/update.js';
import { type Format, formatOf, unknownFormatProblem } from './formats.js';

/** Gives each entry to the decoder of its format. Several files may have several formats. */
export class FormatReader implements Decoder<AbstractEvent> {
  readonly #isStreaming: boolean;
  readonly #decoders = new Map<Format, Decoder>();
  #format: Format | undefined;
  #firstUnknown: AbstractEvent | null = null;
  #hasCarriedUpdates = false;

  constructor(isStreaming: boolean) {
    this.#isStreaming = isStreaming;
  }

  /** Why the log can't be read, if none of its entries could. */
  get problem(): string | null {
    if (this.#firstUnknown === null || this.#format !== undefined || this.#hasCarriedUpdates) return null;
    const fields = Object.keys(this.#firstUnknown.raw).slice(0, 8).join(', ').slice(0, 200) || 'no fields';
    return unknownFormatProblem(`the first entry has ${fields}`);
  }

  decode(event: AbstractEvent): readonly Update[] {
    const { raw } = event;
    this.#format = formatOf(raw, this.#format);
    if (this.#format === undefined) return this.#decodeUnknown(event);
    const decoder = this.#decoders.get(this.#format) ?? this.#format.createDecoder(this.#isStreaming);
    this.#decoders.set(this.#format, decoder);
    return decoder.decode(raw);
  }

  end(): readonly Update[] {
    return [...this.#decoders.values()].flatMap((decoder) => decoder.end?.() ?? []);
  }

  #decodeUnknown(event: AbstractEvent): readonly Update[] {
    const carried = updatesCarriedBy(event);
    this.#firstUnknown ??= event;
    this.#hasCarriedUpdates ||= carried !== undefined;
    return carried ?? [];
  }
}
