import { type Dirent, readdirSync, realpathSync } from 'node:fs';
import { sep } from 'node:path';
import { unreadable } from './file-chunks.js';

const MAX_DEPTH = 8;

/**
 * The sorted files below a directory whose paths from there match. Linked folders are entered, to a limited depth. The
 * calls are synchronous, which for thousands of small folders takes a fraction of the time.
 *
 * @param entered - The paths of the folders that may hold such files.
 */
export function filesBelow(directory: string, pattern: RegExp, entered: RegExp = /^/): string[] {
  const files: string[] = [];
  function walk(folder: string, prefix: string, depth: number): void {
    for (const entry of entriesIn(folder)) {
      const [path, relative] = [folder + sep + entry.name, prefix + entry.name];
      if (!entry.isDirectory() && pattern.test(relative)) files.push(path);
      else if (!entry.isFile() && depth < MAX_DEPTH && entered.test(relative)) walk(path, `${relative}/`, depth + 1);
    }
  }
  walk(directory, '', 1);
  return files;
}

/** The sorted entries of a directory, and none if there is no such directory. */
export function entriesIn(directory: string): Dirent[] {
  try {
    return readdirSync(directory, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') return [];
    throw unreadable(directory, error);
  }
}

/** The path with its links followed, or as it is if it leads nowhere. */
export function realPathOf(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return path;
  }
}
