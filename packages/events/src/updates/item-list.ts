import type { Item } from './item.js';

/** Items in order, found by id. A change costs no more than the items that come after it. */
export class ItemList {
  /** Grows with every change. */
  changeCount = 0;
  readonly #items: Item[] = [];
  readonly #positions = new Map<string, number>();
  #snapshot: readonly Item[] | null = null;

  /** A copy, which is made when it is first asked for after a change. */
  get snapshot(): readonly Item[] {
    this.#snapshot ??= this.#items.slice();
    return this.#snapshot;
  }

  get last(): Item | undefined {
    return this.#items[this.#items.length - 1];
  }

  get(id: string): Item | undefined {
    const position = this.#positions.get(id);
    return position === undefined ? undefined : this.#items[position];
  }

  append(item: Item): void {
    this.#positions.set(item.id, this.#items.push(item) - 1);
    this.#noteChange();
  }

  /** Puts an item in the place of the one with its id. */
  replace(item: Item): void {
    const position = this.#positions.get(item.id);
    if (position === undefined) return;
    this.#items[position] = item;
    this.#noteChange();
  }

  /** Puts an item in the place of the last one, which has its id. */
  replaceLast(item: Item): void {
    this.#items[this.#items.length - 1] = item;
    this.#noteChange();
  }

  /** Removes an item and all after it, and returns them. */
  cutFrom(id: string): Item[] {
    const removed = this.#items.splice(this.#positions.get(id) ?? this.#items.length);
    for (const item of removed) this.#positions.delete(item.id);
    if (removed.length > 0) this.#noteChange();
    return removed;
  }

  #noteChange(): void {
    this.#snapshot = null;
    this.changeCount++;
  }
}
