import { LogError } from './log-error.js';
import { MIN_BYTES_PER_MARK } from './options.js';

/** Real logs expand 2 to 50 times, and a gzip of one entry over and over about 260 times. */
const MAX_RATIO = 500;
/** What may lie past the ratio: room for long runs of one character, and for whole logs that repeat. */
const SPARE_BYTES = 256 * 1024 * 1024;
/** A line or a value costs time and memory however short it is, so few may lie there beyond what real logs have. */
const SPARE_VALUES = 1_000_000;

/** Refuses one compressed log as soon as it expands past the limit. */
export class ExpansionLimit {
  readonly #file: string;
  #bytes = 0;
  #spareBytes = SPARE_BYTES;
  #spareValues = SPARE_VALUES;

  constructor(file: string) {
    this.#file = file;
  }

  /** Takes each unpacked chunk, with the count of all compressed bytes that have been unpacked so far. */
  check(chunk: Uint8Array, packedBytes: number): void {
    this.#bytes += chunk.length;
    if (this.#bytes <= MAX_RATIO * packedBytes) return;
    this.#spareBytes -= chunk.length;
    this.#spareValues -= Math.max(0, countValues(chunk) - chunk.length / MIN_BYTES_PER_MARK);
    if (this.#spareBytes >= 0 && this.#spareValues >= 0) return;
    const problem = `it expands to more than ${MAX_RATIO} times its compressed size, which is the limit.`;
    throw new LogError('expansion_too_large', this.#file, `${problem} If it is a real log, unpack it first.`);
  }
}

/** At least as many as there are lines and JSON values: the line feeds, commas, opening brackets and braces. */
function countValues(bytes: Uint8Array): number {
  let count = 0;
  for (let index = 0; index < bytes.length; index++) {
    const byte = bytes[index];
    if (byte === 0x0a || byte === 0x2c || byte === 0x5b || byte === 0x7b) count++;
  }
  return count;
}
