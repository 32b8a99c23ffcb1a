import { closeSync, openSync, readSync } from 'node:fs';
import { type FileHandle, open } from 'node:fs/promises';
import { LogError } from '../log/log-error.js';

// Large reads cost less per byte, but many callers want only the start of a file.
const SMALL_CHUNK_BYTES = 64 * 1024;
/** For a caller that reads files whole. */
export const LARGE_CHUNK_BYTES: number = 1024 * 1024;
const PROBLEMS: Readonly<Record<string, string>> = {
  ENOENT: 'no such file.',
  EISDIR: 'this is a directory, not a log file.',
  EACCES: 'no permission to read it.',
};

interface ChunkOptions {
  /** What every chunk is read into. By default a small one of the file's own. */
  readonly buffer?: Buffer;
  /** At the end of the file it may wait, and says whether to read on. */
  readonly waitForMore?: (file: FileHandle, bytesRead: number) => Promise<boolean>;
}

/** A file's bytes, in one buffer that every chunk reuses. */
export async function* readChunks(path: string, options: ChunkOptions = {}): AsyncIterable<Uint8Array> {
  const { buffer = Buffer.allocUnsafeSlow(SMALL_CHUNK_BYTES), waitForMore } = options;
  let file: FileHandle | undefined;
  try {
    file = await open(path);
    let total = 0;
    for (;;) {
      // No position is given, so that a pipe can be read too.
      const { bytesRead } = await file.read(buffer, 0, buffer.length, null);
      total += bytesRead;
      if (bytesRead > 0) yield buffer.subarray(0, bytesRead);
      else if (!(await waitForMore?.(file, total))) return;
    }
  } catch (cause) {
    throw unreadable(path, cause);
  } finally {
    await file?.close();
  }
}

/** A regular file's bytes, read synchronously. For hundreds of files that takes a tenth less CPU in all. */
export function* readChunksSync(path: string, buffer: Buffer): Iterable<Buffer> {
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    for (let count = readSync(file, buffer); count > 0; count = readSync(file, buffer)) yield buffer.subarray(0, count);
  } catch (cause) {
    throw unreadable(path, cause);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** The error for a path that the file system refused. */
export function unreadable(path: string, cause: unknown): LogError {
  const { code = '', message } = cause as NodeJS.ErrnoException;
  return new LogError('unreadable', path, PROBLEMS[code] ?? message, { cause });
}
