import type { JsonObject } from '../json.js';
import type { Update } from './update.js';

/**
 * Turns one format's entries into updates, live or from a log. It keeps what it needs of earlier entries, does no
 * I/O, reads no clock, and never throws, whatever an entry holds.
 */
export interface Decoder<Entry = JsonObject> {
  /** The updates that the next entry gives. Most entries give one or none. */
  decode(entry: Entry): readonly Update[];
  /** The updates that were held back, once the log or the process has ended. */
  end?(): readonly Update[];
}
