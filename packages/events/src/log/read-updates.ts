import { checkOptions, type OptionRules, optionRules } from '../check-options.js';
import type { AbstractEvent } from '../events/abstract-event.js';
import { asObject } from '../json.js';
import type { Decoder } from '../updates/decoder.js';
import { underHostName } from '../updates/host-tools.js';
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
  // Loaded here, so that a host which reads no log, or names its decoder, loads no other agent's.
  const reader = decoder ? null : new (await import('../formats/format-reader.js')).FormatReader(streaming);
  for await (const event of events)
    for (const update of decoder?.decode(event.raw) ?? reader?.decode(event) ?? []) yield underHostName(update);
  const problem = reader?.problem;
  if (problem) throw new LogError('no_entries', log?.sourceName ?? 'the log', problem);
  for (const update of (decoder ?? reader)?.end?.() ?? []) yield underHostName(update);
}
