import { fileURLToPath } from 'node:url';
import { type Log, LogReader, type LogSource } from '../log/log.js';
import type { LogError } from '../log/log-error.js';
import type { LogOptions } from '../log/options.js';
import { readChunks } from './file-chunks.js';

/** How to read log files. */
export interface ReadLogFileOptions extends LogOptions {
  /** Gets the error of a file that cannot be read, and the next file is read. Without it, the iteration throws. */
  readonly onError?: (error: LogError) => void;
  /** Called as reading goes on, with the bytes taken from disk so far, over all files. */
  readonly onProgress?: (bytesRead: number) => void;
}

/** Reads one log file, or several as one. Each iteration reads them afresh. */
export function readLogFile(paths: string | URL | readonly (string | URL)[], options: ReadLogFileOptions = {}): Log {
  const names = [paths].flat().map(toPath);
  return new LogReader(function* openFiles(): Iterable<LogSource> {
    let bytesRead = 0;
    async function* countChunks(path: string): AsyncIterable<Uint8Array> {
      for await (const chunk of readChunks(path)) {
        bytesRead += chunk.length;
        options.onProgress?.(bytesRead);
        yield chunk;
      }
    }
    for (const name of names) yield { name, chunks: countChunks(name) };
  }, options);
}

/** The path that a string or a `file:` URL names. */
export function toPath(path: string | URL): string {
  return typeof path === 'string' ? path : fileURLToPath(path);
}
