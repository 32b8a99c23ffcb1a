/** The items of each batch in turn. An async generator would do the same, at several promises an item. */
export function flatten<Item>(batches: AsyncGenerator<Item[], void>): AsyncIterator<Item, undefined> {
  let batch: Item[] = [];
  let index = 0;
  let refill: Promise<boolean> | null = null;

  async function takeBatch(): Promise<boolean> {
    try {
      const { done, value } = await batches.next();
      batch = value ?? [];
      index = 0;
      return done !== true;
    } finally {
      refill = null;
    }
  }

  async function next(): Promise<IteratorResult<Item, undefined>> {
    while (index >= batch.length) {
      refill ??= takeBatch();
      if (!(await refill)) return { done: true, value: undefined };
    }
    return { done: false, value: batch[index++] as Item };
  }

  async function close(): Promise<IteratorResult<Item, undefined>> {
    batch = [];
    await batches.return();
    return { done: true, value: undefined };
  }

  return { next, return: close };
}
