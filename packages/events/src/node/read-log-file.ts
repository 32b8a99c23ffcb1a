import { setImmediate } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { checkOptions, type OptionRules, optionRules } from '../check-options.js';
import { type Log, LogReader } from '../log/log.js';
import type { LogError } from '../log/log-error.js';
import { LOG_RULES, type LogOptions } from '../log/options.js';
import type { LogSource } from '../log/source.js';
import { readChunks, readChunksSync } from './file-chunks.js';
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
   * `maxLineBytes`. With it, files are read by synchronous calls.
   */
  readonly cacheDirectory?: string;
}

const RULES: OptionRules<ReadLogFileOptions> = {
  ...LOG_RULES,
  onError: optionRules.function,
  onProgress: optionRules.function,
  cacheDirectory: optionRules.text,
};

const CHUNK_BYTES = 1024 * 1024;
/** After so many bytes the event loop gets a turn, which synchronous reads would not give it. */
const TURN_BYTES = 4 * 1024 * 1024;

/** Reads one log file, or several as one. Each iteration reads them afresh. */
export function readLogFile(paths: string | URL | readonly (string | URL)[], options: ReadLogFileOptions = {}): Log {
  checkOptions('readLogFile', options, RULES);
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

  async function* countChunks(chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): AsyncIterable<Uint8Array> {
    for await (const chunk of chunks) {
      if ((bytesRead % TURN_BYTES) + chunk.length >= TURN_BYTES) await setImmediate();
      count(chunk.length);
      yield chunk;
    }
  }

  for (const name of names) {
    const entry = cache?.open(name, count) ?? undefined;
    const chunks = entry === undefined ? readChunks(name, { buffer }) : readChunksSync(name, buffer);
    yield { name, chunks: countChunks(chunks), unzstd: unzstdOf(name), cache: entry };
  }
  cache?.removeUnused();
}
