/** Stands for the id of something that has none, and that therefore repeats nothing. */
export const NO_ID = 0;

/**
 * An id as a whole number of 53 bits, which takes a fraction of a string's memory and reads back from the cache at once.
 * Among a million ids, the chance that any two get the same number is 1 in 18,000. It is negative unless the id is ASCII.
 */
export function hashId(id: string | null): number {
  if (id === null) return NO_ID;
  let low = 1;
  let high = 1;
  let bits = 0;
  // `mix` is written out, since calls are slow until V8 has compiled them, and this runs for every entry.
  for (let index = 0; index < id.length; index++) {
    const code = id.charCodeAt(index);
    bits |= code;
    low = Math.imul(low ^ code, 0x9e3779b1);
    low ^= low >>> 15;
    high = Math.imul(high ^ code, 0x85ebca77);
    high ^= high >>> 15;
  }
  return bits > 0x7f ? -join(low, high) : join(low, high);
}

/** One id for a pair of hashed ids. */
export function combineIds(first: number, second: number): number {
  const low = mix(mix(mix(1, first, 0x9e3779b1), second, 0x9e3779b1), second / 2 ** 32, 0x9e3779b1);
  return join(low, mix(mix(mix(1, second, 0x85ebca77), first / 2 ** 32, 0x85ebca77), first, 0x85ebca77));
}

function mix(hash: number, code: number, factor: number): number {
  const product = Math.imul(hash ^ code, factor);
  return product ^ (product >>> 15);
}

function join(low: number, high: number): number {
  return (high >>> 11) * 2 ** 32 + (low >>> 0) || 1;
}

/** Numbers hashed ids in the order of their first sight. A `Map` takes several times the memory, and holds only 2²⁴. */
export class IdIndex {
  /** How many ids were new. */
  size = 0;
  /** For each slot, one more than the number of the id that has it. */
  readonly #slots: Int32Array;
  /** By its number, the two halves of an id's bits, which are quicker to compare than a double. */
  readonly #halves: Int32Array;

  /** @param most - How many ids may be given to it. */
  constructor(most: number) {
    this.#slots = new Int32Array(2 ** Math.ceil(Math.log2(1.5 * most + 2)));
    this.#halves = new Int32Array(2 * most);
  }

  /**
   * The number of the id that begins each row, counted from 0. A new id gets the next one, and so does {@link NO_ID}
   * each time.
   */
  numbersOf(rows: Float64Array, width: number): Int32Array {
    const given = new Int32Array(rows.buffer, rows.byteOffset, 2 * rows.length);
    const numbers = new Int32Array(rows.length / width);
    const slots = this.#slots;
    const halves = this.#halves;
    const mask = slots.length - 1;
    for (let row = 0; row < numbers.length; row++) {
      const first = given[2 * width * row] as number;
      const second = given[2 * width * row + 1] as number;
      // A whole number's last bits are often zeros in a double.
      let slot = ((first >>> 6) ^ second) & mask;
      let number = first === 0 && second === 0 ? -1 : (slots[slot] as number) - 1;
      while (number >= 0 && (halves[2 * number] !== first || halves[2 * number + 1] !== second)) {
        slot = (slot + 1) & mask;
        number = (slots[slot] as number) - 1;
      }
      if (number < 0) {
        number = this.size++;
        if (first !== 0 || second !== 0) slots[slot] = number + 1;
        halves[2 * number] = first;
        halves[2 * number + 1] = second;
      }
      numbers[row] = number;
    }
    return numbers;
  }
}

/** How many different ids the lists have. */
export function countDistinct(lists: readonly ArrayLike<number>[]): number {
  const ids = new Float64Array(lists.reduce((sum, { length }) => sum + length, 0));
  let length = 0;
  for (const list of lists) {
    ids.set(list, length);
    length += list.length;
  }
  const index = new IdIndex(length);
  index.numbersOf(ids, 1);
  return index.size;
}
