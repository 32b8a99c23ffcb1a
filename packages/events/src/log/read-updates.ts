import { checkOptions, type OptionRules, optionRules } from '../check-options.js';
import type { AbstractEvent } from '../events/abstract-event.js';
import { updatesCarriedBy } from '../events/carried-updates.js';
import { type Format, formatOf, knownFormats } from '../formats/formats.js';
import { asObject } from '../json.js';
import type { Decoder } from '../updates/decoder.js';
import type { Update } from '../updates/update.js';
import { LogReader } from './log.js';
import { LogError } from './log-error.js';

/** How to read a conversation. */
export interface ReadUpdatesOptions {
  /**
   * Gives each entry's updates as it is read, for a pipe or a growing file. What a rewind removes then comes too,
   * followed by a `rewind` notice. It is the default for `followLogFile`.
   */
  readonly streaming?: boolean;
  /** Decodes every entry, for a format that is not built in. */
  readonly decoder?: Decoder;
}

const RULES: OptionRules<ReadUpdatesOptions> = {
  streaming: optionRules.flag,
  decoder: ['an object with a decode method', (value) => typeof asObject(value).decode === 'function'],
};

/**
 * The updates of a log, in any built-in format or saved as updates. A transcript is read to its end first, so that
 * only its live branch is given, with each subagent after the call that launched it.
 * @throws {@link LogError} if the log has entries, and none is of a known format.
 */
export function readUpdates(
  events: AsyncIterable<AbstractEvent> | Iterable<AbstractEvent>,
  options: ReadUpdatesOptions = {},
): AsyncGenerator<Update, void, undefined> {
  checkOptions('readUpdates', options, RULES);
  return decodeAll(events, options);
}

async function* decodeAll(
  events: AsyncIterable<AbstractEvent> | Iterable<AbstractEvent>,
  options: ReadUpdatesOptions,
): AsyncGenerator<Update, void, undefined> {
  const log = events instanceof LogReader ? events : null;
  const { decoder, streaming = log?.isFollowing === true } = options;
  const reader = new FormatReader(streaming);
  for await (const event of events)
    for (const update of decoder?.decode(event.raw) ?? reader.decode(event)) yield update;
  const fields = reader.unknownFields;
  if (fields !== null) {
    const problem = `its format is not known (the first entry has ${fields}). Expected one of: ${knownFormats()}.`;
    throw new LogError('no_entries', log?.sourceName ?? 'the log', problem);
  }
  for (const update of (decoder ?? reader).end?.() ?? []) yield update;
}

/** Gives each entry to the decoder of its format. Several files may have several formats. */
class FormatReader implements Decoder<AbstractEvent> {
  readonly #isStreaming: boolean;
  readonly #decoders = new Map<Format, Decoder>();
  #format: Format | undefined;
  #firstUnknown: AbstractEvent | null = null;
  #hasCarriedUpdates = false;

  constructor(isStreaming: boolean) {
    this.#isStreaming = isStreaming;
  }

  /** The fields of the first entry, if no entry could be read. */
  get unknownFields(): string | null {
    if (this.#firstUnknown === null || this.#format !== undefined || this.#hasCarriedUpdates) return null;
    return Object.keys(this.#firstUnknown.raw).slice(0, 8).join(', ').slice(0, 200) || 'no fields';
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
