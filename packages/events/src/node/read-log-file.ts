import { fileURLToPath } from 'node:url';
import { checkOptions, type OptionRules, optionRules } from '../check-options.js';
import { type Log, LogReader } from '../log/log.js';
import type { LogError } from '../log/log-error.js';
import { LOG_RULES, type LogOptions } from '../log/options.js';
import type { LogSource, Reduced } from '../log/source.js';
import { LARGE_CHUNK_BYTES, readChunks } from './file-chunks.js';
import { openLogFile } from './log-file.js';
import { Progress } from './progress.js';
import { digestFiles } from './totals/digested-files.js';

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

const RULES: OptionRules<ReadLogFileOptions> = {
  ...LOG_RULES,
  onError: optionRules.function,
  onProgress: optionRules.function,
  cacheDirectory: optionRules.text,
};

/** Reads one log file, or several as one. Each iteration reads them afresh. */
export function readLogFile(paths: string | URL | readonly (string | URL)[], options: ReadLogFileOptions = {}): Log {
  checkOptions('readLogFile', options, RULES);
  const names = [paths].flat().map(toPath);
  const { cacheDirectory, types, maxLineBytes, onProgress } = options;

  function* openSources(): Iterable<LogSource> {
    const open = openerFor(new Progress(onProgress));
    for (const name of names) yield open(name);
  }

  function openReduced(): AsyncIterable<LogSource | Reduced> {
    const progress = new Progress(onProgress);
    return digestFiles(names, cacheDirectory, progress, openerFor(progress));
  }

  const isWhole = types === undefined && maxLineBytes === undefined;
  return new LogReader(openSources, { ...options, canLeaveOut: Array.isArray(paths), ...(isWhole && { openReduced }) });
}

/** The path that a string or a `file:` URL names. */
export function toPath(path: string | URL): string {
  return typeof path === 'string' ? path : fileURLToPath(path);
}

/** Opens files that are read one after another, and so can share a buffer. */
function openerFor(progress: Progress): (name: string) => LogSource {
  const buffer = Buffer.allocUnsafeSlow(LARGE_CHUNK_BYTES);
  return (name) => progress.track(openLogFile(name, readChunks(name, { buffer })));
}
