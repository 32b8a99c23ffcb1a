import { accessSync, constants, statSync } from 'node:fs';
import { basename, delimiter, resolve } from 'node:path';
import type { SpawnerOptions } from '../options/spawner.js';

/** Where a program is looked for when its environment has no `PATH`. */
const DEFAULT_PATH = '/usr/bin:/bin';
const ENDINGS: readonly string[] = process.platform === 'win32' ? ['.exe', '.cmd', '.bat', ''] : [''];

/** The absolute path of a program on this machine. A bare name is looked for on `PATH`, but not in its empty entries. */
export function findExecutable(name: string, { cwd, env }: SpawnerOptions): string | undefined {
  const onPath = (env.PATH ?? env.Path ?? DEFAULT_PATH).split(delimiter).filter(Boolean);
  const folders = basename(name) === name ? onPath : ['.'];
  return firstExecutable(folders.flatMap((folder) => ENDINGS.map((ending) => resolve(cwd, folder, name + ending))));
}

/** The first of these paths that is a file which may be run. */
export function firstExecutable(candidates: readonly string[]): string | undefined {
  return candidates.find((path) => {
    try {
      accessSync(path, constants.X_OK);
      return statSync(path).isFile();
    } catch {
      return false;
    }
  });
}
