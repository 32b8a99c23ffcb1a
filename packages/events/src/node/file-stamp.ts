import { type Stats, statSync } from 'node:fs';

/** Some files as they are at one moment. */
export interface FileStamp {
  /** The first of the files. */
  readonly file: string;
  /** All that the file system changes when one of them is written or replaced. */
  readonly text: string;
  readonly bytes: number;
  /** When one was last written, in milliseconds since 1970. */
  readonly writtenAt: number;
  /** Whether any later write will change the text. */
  readonly isSettled: boolean;
}

/** The stamp of a file and of those that go with it, which may be missing. `null` for what is no file, such as a pipe. */
export function stampOf([file = '', ...others]: readonly string[]): FileStamp | null {
  const stats = statsOf(file);
  if (!stats?.isFile()) return null;
  let [text, bytes, writtenAt] = [
    `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`,
    stats.size,
    stats.mtimeMs,
  ];
  let isSettled = !isRecent(stats.ctimeMs);
  for (const other of others.map(statsOf)) {
    // SQLite makes an empty journal for a reader too, and may set its owner.
    if (!other?.size) continue;
    text += ` ${other.ino} ${other.size} ${other.mtimeMs}`;
    bytes += other.size;
    writtenAt = Math.max(writtenAt, other.mtimeMs);
    isSettled &&= !isRecent(other.mtimeMs);
  }
  return { file, text, bytes, writtenAt, isSettled };
}

/** What is wrong with a file is reported when it is read. */
function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** A second write within one tick of the file system's clock leaves the times as they were. Some tick in seconds. */
function isRecent(time: number): boolean {
  return Math.abs(Date.now() - time) < (time % 1000 === 0 ? 2000 : 20);
}
