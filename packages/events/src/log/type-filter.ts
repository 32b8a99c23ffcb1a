// In quotes, such a name is as long as an escape, and it has no other spellings.
const PLAIN_NAME = /^[\w-]{4,}$/;
// Three bytes in every four are sampled, so one sample falls wholly inside any needle of six bytes.
const SAMPLE_BYTES = 3;
const STRIDE = 4;
const HASH_BITS = 14;

/**
 * Tells from a line's bytes that it cannot be of a wanted type, so that it need not be decoded. Wherever the `type`
 * key stands, its value is the quoted name, or holds the `\u` escape of one of its characters. These are the needles.
 */
export class TypeFilter {
  /** By a sample's hash, the needles that have that sample, and where. */
  readonly #needles = new Map<number, { needle: Uint8Array; offset: number }[]>();
  /** The keys of `#needles`, in a form that is quick to ask. */
  readonly #isCandidate = new Uint8Array(1 << HASH_BITS);
  #bytes: Uint8Array = new Uint8Array();
  #view: DataView = new DataView(this.#bytes.buffer);

  /** The filter for some types, or `null` if one of them can't be searched for. */
  static for(types: readonly string[]): TypeFilter | null {
    return types.every((type) => PLAIN_NAME.test(type)) ? new TypeFilter(types) : null;
  }

  private constructor(types: readonly string[]) {
    const codes = [...types.join('')].map((character) => character.charCodeAt(0).toString(16));
    const escapes = codes.flatMap((code) => [`\\u00${code}`, `\\u00${code.toUpperCase()}`]);
    for (const text of new Set([...types.map((type) => `"${type}"`), ...escapes])) {
      const needle = new TextEncoder().encode(text);
      const view = new DataView(Uint8Array.of(...needle, 0).buffer);
      for (let offset = 0; offset < STRIDE; offset++) {
        const hash = hashAt(view, offset);
        this.#isCandidate[hash] = 1;
        this.#needles.set(hash, [...(this.#needles.get(hash) ?? []), { needle, offset }]);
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
    for (let index = start; ; index += STRIDE) {
      index = findCandidate(this.#view, this.#isCandidate, index, limit);
      if (index >= limit) return false;
      for (const { needle, offset } of this.#needles.get(hashAt(this.#view, index)) ?? []) {
        if (isAt(bytes, index - offset, needle)) return true;
      }
    }
  }
}

/**
 * The first sample from `start` that a needle may hold. Most of the time goes here, so one branch serves four samples,
 * and the numbers are literal: a bundler turns a module's constants into variables, which costs a seventh.
 */
function findCandidate(view: DataView, isCandidate: Uint8Array, start: number, limit: number): number {
  let index = start;
  for (; index + 12 < limit; index += 16) {
    const found =
      (isCandidate[hashAt(view, index)] as number) |
      (isCandidate[hashAt(view, index + 4)] as number) |
      (isCandidate[hashAt(view, index + 8)] as number) |
      (isCandidate[hashAt(view, index + 12)] as number);
    if (found !== 0) break;
  }
  while (index < limit && isCandidate[hashAt(view, index)] === 0) index += 4;
  return index;
}

function isAt(bytes: Uint8Array, start: number, needle: Uint8Array): boolean {
  for (let step = 0; step < needle.length; step++) if (bytes[start + step] !== needle[step]) return false;
  return true;
}

/** Reads four bytes, and hashes the first three into `HASH_BITS` bits. */
function hashAt(view: DataView, index: number): number {
  return Math.imul(view.getInt32(index, true) << 8, 0x9e3779b1) >>> 18;
}
