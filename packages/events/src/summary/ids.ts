/** Stands for the id of something that has none, and that therefore repeats nothing. */
export const NO_ID = 0;

/**
 * An id as a whole number of 53 bits, which takes a fraction of a string's memory and reads back from the cache at once.
 * Among a million ids, the chance that any two get the same number is 1 in 18,000.
 */
export function hashId(id: string | null): number {
  if (id === null) return NO_ID;
  let low = 1;
  let high = 1;
  for (let index = 0; index < id.length; index++) {
    low = mix(low, id.charCodeAt(index), 0x9e3779b1);
    high = mix(high, id.charCodeAt(index), 0x85ebca77);
  }
  return join(low, high);
}

/** What {@link hashId} gives for the JSON text in `view[start..end)`, or `null` unless that is ASCII with no escape. */
export function hashAsciiId(view: DataView, start: number, end: number): number | null {
  let low = 1;
  let high = 1;
  for (let index = start; index < end; index++) {
    const code = view.getUint8(index);
    if (code > 0x7f || code === 0x5c) return null;
    low = mix(low, code, 0x9e3779b1);
    high = mix(high, code, 0x85ebca77);
  }
  return join(low, high);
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

/** Collects the hashed ids of a log's entries. What has no id is only counted, so it takes no memory. */
export class IdList {
  /** How many entries had no id. */
  missing = 0;
  #ids = new Float64Array(256);
  #count = 0;

  /** Adds an entry's id, or {@link NO_ID}. */
  push(id: number): void {
    if (id === NO_ID) {
      this.missing++;
      return;
    }
    if (this.#count === this.#ids.length) {
      const larger = new Float64Array(2 * this.#count);
      larger.set(this.#ids);
      this.#ids = larger;
    }
    this.#ids[this.#count++] = id;
  }

  /** The ids, in order. */
  pack(): Float64Array {
    return this.#ids.slice(0, this.#count);
  }
}

/** A set of hashed ids. A `Set` takes several times the memory, and holds only 2²⁴. */
export class IdSet {
  /** How many ids were new. */
  size = 0;
  protected ids = new Float64Array(4096);

  /** Adds an id, and says whether it is new. */
  add(id: number): boolean {
    if (id !== NO_ID) {
      if (this.size * 4 > this.ids.length * 3) this.grow();
      const slot = this.slotOf(id);
      if (this.ids[slot] === id) return false;
      this.ids[slot] = id;
    }
    this.size++;
    return true;
  }

  /** Adds each of the ids. */
  addAll(ids: Float64Array): void {
    for (let index = 0; index < ids.length; index++) this.add(ids[index] as number);
  }

  /** The slot that holds the id, or else the free one where it belongs. */
  protected slotOf(id: number): number {
    const { ids } = this;
    const mask = ids.length - 1;
    let slot = id & mask;
    while (ids[slot] !== NO_ID && ids[slot] !== id) slot = (slot + 1) & mask;
    return slot;
  }

  protected grow(): void {
    const { ids } = this;
    this.ids = new Float64Array(ids.length * 2);
    for (let from = 0; from < ids.length; from++) {
      const id = ids[from] as number;
      if (id !== NO_ID) this.ids[this.slotOf(id)] = id;
    }
  }
}

/** Numbers hashed ids in the order of their first sight. Add them only through `numberOf`. */
export class IdIndex extends IdSet {
  #numbers = new Uint32Array(this.ids.length);

  /** The id's number, counted from 0. A new id gets the next one. */
  numberOf(id: number): number {
    const next = this.size;
    if (!this.add(id)) return this.#numbers[this.slotOf(id)] as number;
    if (id !== NO_ID) this.#numbers[this.slotOf(id)] = next;
    return next;
  }

  protected override grow(): void {
    const [ids, numbers] = [this.ids, this.#numbers];
    super.grow();
    this.#numbers = new Uint32Array(this.ids.length);
    for (let from = 0; from < ids.length; from++) {
      if (ids[from] !== NO_ID) this.#numbers[this.slotOf(ids[from] as number)] = numbers[from] as number;
    }
  }
}
