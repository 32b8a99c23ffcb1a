import type { Reduced } from '../../log/source.js';

/** Files that several threads digest. */
export interface SharedWork {
  readonly names: readonly string[];
  /** Holds the index of the first file that no thread has taken. */
  readonly next: Int32Array;
}

/** What a worker sends for each file that it took. */
export type WorkerResult = readonly [index: number, reduced: Reduced | null];

/** Takes a file for this thread, and gives its index; `null` if none is left. */
export function takeFile({ names, next }: SharedWork): number | null {
  const index = Atomics.add(next, 0, 1);
  return index < names.length ? index : null;
}
