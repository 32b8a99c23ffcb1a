import { fileURLToPath } from 'node:url';
import { type Log, LogReader } from '../log/log.js';
import type { LogError } from '../log/log-error.js';
import type { LogOptions } from '../log/options.js';
import type { LogSource, Reduced } from '../log/source.js';
import { readChunks } from './file-chunks.js';
import { SummaryCache } from './summary-cache.js';
import { unzstdOf } from './zstd.js';

/** How to read log files. */
export interface ReadLogFileOptions extends LogOptions {
  /** Gets the error of a file that cannot be read, and the next file is read. Without it, the iteration throws. */
  readonly onError?: (error: LogError) => void;
  /** Called as reading goes on, with the bytes of all files that are read so far, or answered from the cache. */
  readonly onProgress?: (bytesRead: number) => void;
  /**
   * A folder in which `summarize` and `readModelCalls` keep each file's figures, so that they read only the files that
   * changed. It holds no conversation text, and can be deleted at any time. It is not used with `types` or
   * `maxLineBytes`.
   */
  readonly cacheDirectory?: string;
}

const CHUNK_BYTES = 1024 * 1024;

/** Reads one log file, or several as one. Each iteration reads them afresh. */
export function readLogFile(paths: string | URL | readonly (string | URL)[], options: ReadLogFileOptions = {}): Log {
  const names = [paths].flat().map(toPath);
  return new LogReader(() => openFiles(names, options), options);
}

/** The path that a string or a `file:` URL names. */
export function toPath(path: string | URL): string {
  return typeof path === 'string' ? path : fileURLToPath(path);
}

function* openFiles(names: readonly string[], options: ReadLogFileOptions): Iterable<LogSource> {
  const { cacheDirectory, types, maxLineBytes, onProgress } = options;
  const isCached = cacheDirectory !== undefined && types === undefined && maxLineBytes === undefined;
  const cache = isCached ? new SummaryCache(cacheDirectory) : null;
  const buffer = Buffer.allocUnsafeSlow(CHUNK_BYTES);
  let bytesRead = 0;

  function count(bytes: number): void {
    bytesRead += bytes;
    onProgress?.(bytesRead);
  }

  async function* countChunks(path: string): AsyncIterable<Uint8Array> {
    for await (const chunk of readChunks(path, { buffer })) {
      count(chunk.length);
      yield chunk;
    }
  }

  function cacheOf(path: string): LogSource['cache'] {
    const entry = cache?.open(path);
    if (!entry) return undefined;
    const load = (): Reduced | null => {
      const reduced = entry.load();
      if (reduced !== null) count(entry.size);
      return reduced;
    };
    return { load, save: entry.save };
  }

  for (const name of names) yield { name, chunks: countChunks(name), unzstd: unzstdOf(name), cache: cacheOf(name) };
  cache?.removeUnused();
}
