import { isAbsolute, resolve } from 'node:path';
import type { LogSource, Reduced } from '../../log/source.js';
import { FileCache } from '../file-cache.js';
import { stampOf } from '../file-stamp.js';
import { filesOfLog } from '../log-file.js';
import type { Progress } from '../progress.js';
import { DigestPool } from './digest-pool.js';

/** What the cache keeps of a file: no text of the log's, and not the name by which it was asked for. */
interface Kept {
  readonly value: unknown;
  readonly skipped: readonly Pick<Reduced['skipped'][number], 'line' | 'reason'>[];
}

/**
 * The files in order, each as its digest: from the cache, or else made by a pool of threads.
 *
 * @param open - Opens what has no digest that way, such as a pipe or a file that can't be read.
 */
export async function* digestFiles(
  names: readonly string[],
  cacheDirectory: string | undefined,
  progress: Progress,
  open: (name: string) => LogSource,
): AsyncIterable<LogSource | Reduced> {
  const cache = cacheDirectory === undefined ? null : new FileCache(cacheDirectory, 'digest');
  const files = names.map((name) => {
    const [key, stamp] = [isAbsolute(name) ? name : resolve(name), stampOf(filesOfLog(name))];
    return {
      name,
      key,
      stamp,
      bytes: stamp?.bytes ?? 0,
      kept: (stamp && cache?.get(key, stamp)) as Kept | null | undefined,
    };
  });
  const pool = new DigestPool(
    files.filter(({ stamp, kept }) => stamp && !kept),
    progress,
  );
  let taken = 0;
  try {
    for (const { name, key, stamp, bytes, kept } of files) {
      if (kept) {
        progress.add(bytes);
        yield { name, value: kept.value, skipped: kept.skipped.map((line) => ({ file: name, ...line, excerpt: '' })) };
        continue;
      }
      const reduced = stamp && (await pool.take(taken++));
      if (stamp && reduced) cache?.set(key, stamp, keptOf(reduced));
      yield reduced ?? open(name);
    }
    cache?.save();
  } finally {
    await pool.close();
  }
}

function keptOf({ value, skipped }: Reduced): Kept {
  return { value, skipped: skipped.map(({ line, reason }) => ({ line, reason })) };
}
