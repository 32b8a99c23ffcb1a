import { lstat, realpath, unlink, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { nullIfAbsent } from '../controls/cli-files.js';
import type { EditHistory } from './edit-history.js';

/** Gives one file its earlier content, and says whether that worked. */
export type Restore = () => Promise<boolean>;

/**
 * The host's own way to restore a local file to a point that has no checkpoint, such as a steered prompt.
 * @returns `null` if that content is not known, or if the file is gone or would be reached through a new link.
 */
export async function restoreByHost(edits: EditHistory, path: string, position: number): Promise<Restore | null> {
  const content = await edits.contentAt(path, position);
  const stats = await lstat(path).catch(nullIfAbsent);
  if (content === undefined || !stats?.isFile() || stats.nlink > 1) return null;
  if ((await realpath(dirname(path))) !== (edits.realFolderOf(path) ?? dirname(path))) return null;
  return async () => {
    try {
      await (content === null ? unlink(path) : writeFile(path, content));
      return true;
    } catch (error) {
      // The CLI has deleted a file that its checkpoint does not have either.
      return content === null && (error as NodeJS.ErrnoException).code === 'ENOENT';
    }
  };
}
