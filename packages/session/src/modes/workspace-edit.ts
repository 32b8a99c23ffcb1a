import { lstatSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { messageOf } from '../errors.js';

/** Files and folders whose content git executes. */
const GIT_PATHS: readonly string[] = ['.git', '.gitconfig', '.gitmodules', '.githooks', '.husky'];

/**
 * Why an edit of these paths should not be approved unseen, or `null` if it stays inside the workspace and away from
 * what git or the agent executes. Symbolic links are followed on this machine's file system.
 *
 * @param protectedPaths - Usually `adapter.protectedPaths`. Git's are always included.
 */
export function objectionToEdit(
  paths: readonly string[],
  workingDirectory: string,
  protectedPaths: readonly string[],
): string | null {
  if (paths.length === 0) return 'The edit names no path.';
  for (const path of paths) {
    try {
      const objection = objectionToPath(path, workingDirectory, [...GIT_PATHS, ...protectedPaths]);
      if (objection !== null) return `${path} ${objection}.`;
    } catch (error) {
      return `${path} could not be resolved: ${messageOf(error)}`;
    }
  }
  return null;
}

function objectionToPath(path: string, workingDirectory: string, protectedPaths: readonly string[]): string | null {
  // An agent may expand these, and `..` after a link means one thing to it and another to the kernel.
  if (path.startsWith('~') || /^[a-z]+:\/\//i.test(path)) return 'is outside the workspace';
  const root = realpathSync.native(workingDirectory);
  const absolute = isAbsolute(path) ? path : `${root}${sep}${path}`;
  const targets = [realTarget(absolute), realTarget(join(absolute))];
  if (!targets.every((target) => contains(root, target))) return 'is outside the workspace';

  const names = [absolute, ...targets].map((spelling) => `/${comparable(relative(root, spelling))}/`);
  const guarded = protectedPaths.find(
    (entry) =>
      names.some((name) => name.includes(`/${comparable(entry)}/`)) ||
      targets.some((target) => contains(realTarget(join(root, entry)), target)),
  );
  return guarded === undefined ? null : `would change what the agent or git executes (${guarded})`;
}

/** Where a write to the path would land, whether or not the file exists yet. Throws on a dangling link. */
function realTarget(path: string): string {
  if (lstatSync(path, { throwIfNoEntry: false }) !== undefined || dirname(path) === path) {
    return realpathSync.native(path);
  }
  return join(realTarget(dirname(path)), basename(path));
}

function contains(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== '..' && !isAbsolute(route);
}

/** macOS and Windows ignore case, and Windows ignores trailing dots and spaces. */
function comparable(path: string): string {
  return path
    .toLowerCase()
    .split(/[\\/]/)
    .map((segment) => segment.replace(/[. ]+$/, ''))
    .filter(Boolean)
    .join('/');
}
