const PLAIN_NAME = /^[\w-]+$/;
const SAMPLE_BYTES = 3;
const HASH_BITS = 14;

/**
 * Tells from a line's bytes that it cannot be of a wanted type, so that it need not be decoded. Wherever the `type`
 * key stands, its value is the quoted name, or holds the `\u` escape of one of its characters. These are the needles.
 */
export class TypeFilter {
  readonly #needles: Uint8Array[];
  /** Short enough that a sample taken once per stride falls wholly inside each needle in the line. */
  readonly #stride: number;
  /** By a sample's hash, a bit for each offset at which a needle has that sample. */
  readonly #offsets = new Uint8Array(1 << HASH_BITS);
  #bytes: Uint8Array = new Uint8Array();
  #view: DataView = new DataView(this.#bytes.buffer);

  /** The filter for some types, or `null` if one of them has characters with further spellings. */
  static for(types: readonly string[]): TypeFilter | null {
    return types.length > 0 && types.every((type) => PLAIN_NAME.test(type)) ? new TypeFilter(types) : null;
  }

  private constructor(types: readonly string[]) {
    const codes = [...types.join('')].map((character) => character.charCodeAt(0).toString(16));
    const escapes = codes.flatMap((code) => [`\\u00${code}`, `\\u00${code.toUpperCase()}`]);
    const needles = new Set([...types.map((type) => `"${type}"`), ...escapes]);
    this.#needles = [...needles].map((needle) => new TextEncoder().encode(needle));
    this.#stride = Math.min(...this.#needles.map((needle) => needle.length)) - SAMPLE_BYTES + 1;
    for (const needle of this.#needles) {
      const view = new DataView(Uint8Array.of(...needle, 0).buffer);
      for (let offset = 0; offset < this.#stride; offset++) {
        const hash = hashAt(view, offset);
        this.#offsets[hash] = (this.#offsets[hash] as number) | (1 << offset);
      }
    }
  }

  /** False only if the JSON object in `bytes[start..end)` is not of a wanted type. */
  mayMatch(bytes: Uint8Array, start: number, end: number): boolean {
    if (bytes !== this.#bytes) {
      this.#bytes = bytes;
      this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    }
    // A closing brace follows any needle, so the last byte need not be sampled.
    const limit = end - SAMPLE_BYTES;
    const stride = this.#stride;
    for (let index = start; ; index += stride) {
      index = findCandidate(this.#view, this.#offsets, index, limit, stride);
      if (index >= limit) return false;
      if (this.#hasNeedleAround(index)) return true;
    }
  }

  #hasNeedleAround(index: number): boolean {
    const candidates = this.#offsets[hashAt(this.#view, index)] as number;
    const bytes = this.#bytes;
    for (let offset = 0; offset < this.#stride; offset++) {
      const at = index - offset;
      if ((candidates & (1 << offset)) === 0 || !(bytes[at] === 0x22 || bytes[at] === 0x5c)) continue;
      if (this.#needles.some((needle) => needle.every((byte, step) => bytes[at + step] === byte))) return true;
    }
    return false;
  }
}

/** The first sample from `start` that a needle may hold. Most of the time goes here, so one branch serves four samples. */
function findCandidate(view: DataView, offsets: Uint8Array, start: number, limit: number, stride: number): number {
  let index = start;
  for (; index + 3 * stride < limit; index += 4 * stride) {
    const first = (offsets[hashAt(view, index)] as number) | (offsets[hashAt(view, index + stride)] as number);
    const second = offsets[hashAt(view, index + 2 * stride)] as number;
    if ((first | second | (offsets[hashAt(view, index + 3 * stride)] as number)) !== 0) break;
  }
  while (index < limit && offsets[hashAt(view, index)] === 0) index += stride;
  return index;
}

/** Reads four bytes, and hashes the first three. */
function hashAt(view: DataView, index: number): number {
  return Math.imul(view.getInt32(index, true) << 8, 0x9e3779b1) >>> (32 - HASH_BITS);
}
