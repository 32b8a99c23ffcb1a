import { type FileHandle, open } from 'node:fs/promises';
import { LogError } from '../log/log-error.js';

// Large reads cost less per byte, but many callers want only the start of a file.
const FIRST_CHUNK_BYTES = 64 * 1024;
const CHUNK_BYTES = 1024 * 1024;
const PROBLEMS: Readonly<Record<string, string>> = {
  ENOENT: 'no such file.',
  EISDIR: 'this is a directory, not a log file.',
  EACCES: 'no permission to read it.',
};

/**
 * A file's bytes, in one buffer that every chunk reuses.
 * At the end of the file, `waitForMore` may wait, and says whether to read on.
 */
export async function* readChunks(
  path: string,
  waitForMore?: (file: FileHandle, bytesRead: number) => Promise<boolean>,
): AsyncIterable<Uint8Array> {
  let file: FileHandle | undefined;
  try {
    file = await open(path);
    let buffer = Buffer.allocUnsafeSlow(FIRST_CHUNK_BYTES);
    let total = 0;
    for (;;) {
      if (total >= buffer.length && buffer.length < CHUNK_BYTES) buffer = Buffer.allocUnsafeSlow(CHUNK_BYTES);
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

/** The error for a path that the file system refused. */
export function unreadable(path: string, cause: unknown): LogError {
  const { code = '', message } = cause as NodeJS.ErrnoException;
  return new LogError('unreadable', path, PROBLEMS[code] ?? message, { cause });
}
