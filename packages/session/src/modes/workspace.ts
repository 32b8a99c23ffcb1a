import { isAbsolute, relative, resolve, sep } from 'node:path';
import type { SpawnOptions } from '../spawn-options.js';
import { findObjectionToEdit } from './workspace-edit.js';

/** Whether each path is in one of the workspace's folders, and is not a file that git or the agent executes. */
export async function isInWorkspace(
  paths: readonly string[],
  { workingDirectory, spawner }: SpawnOptions,
  protectedPaths: readonly string[],
  additionalFolders: readonly string[],
): Promise<boolean> {
  const isIn = async (folder: string, path: string): Promise<boolean> => {
    if (spawner === null || spawner.remote !== undefined) {
      return (await findObjectionToEdit([path], { workingDirectory: folder, spawner }, protectedPaths)) === null;
    }
    // A host's own spawner may run the CLI on a disk that we can't see, so links are left to the CLI.
    const route = relative(folder, resolve(folder, path));
    return !isAbsolute(route) && !route.split(sep).some((name) => ['..', '.git', ...protectedPaths].includes(name));
  };
  const isInAny = async (path: string): Promise<boolean> => {
    const others = isAbsolute(path) ? additionalFolders.map((folder) => resolve(workingDirectory, folder)) : [];
    return (await Promise.all([workingDirectory, ...others].map((folder) => isIn(folder, path)))).includes(true);
  };
  return paths.length > 0 && !(await Promise.all(paths.map(isInAny))).includes(false);
}
