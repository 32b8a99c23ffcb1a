import nativePaths, { type PlatformPath, posix } from 'node:path';
import { messageOf } from '../errors.js';
import type { Spawner } from '../process/spawner.js';
import { type EditQuery, type EditTargets, resolveEdit } from './edit-targets.js';
import { objectionToWindowsPath } from './windows-paths.js';

/** Files and folders whose content git executes. */
const GIT_PATHS: readonly string[] = ['.git', '.gitconfig', '.config/git', '.gitmodules', '.githooks', '.husky'];

const NO_PATH = 'The edit names no path.';
const OUTSIDE = 'is outside the workspace';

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
  if (paths.length === 0) return NO_PATH;
  for (const path of paths) {
    try {
      const query = queryFor(path, workingDirectory, protectedPaths, nativePaths);
      const objection =
        objectionToSpelling(path, workingDirectory, nativePaths) ??
        objectionToTargets(query, resolveEdit(query), nativePaths);
      if (objection !== null) return `${path} ${objection}.`;
    } catch (error) {
      return unresolved(path, error);
    }
  }
  return null;
}

/**
 * Judges an edit as {@link objectionToEdit} does, on the file system where the agent runs. That is the far side's if
 * the spawner is a remote one, and otherwise this machine's. Never rejects.
 *
 * @param options - Usually the conversation's `SpawnOptions`.
 */
export async function findObjectionToEdit(
  paths: readonly string[],
  options: { readonly workingDirectory: string; readonly spawner?: Spawner | null },
  protectedPaths: readonly string[],
): Promise<string | null> {
  const { workingDirectory, spawner } = options;
  if (spawner?.remote === undefined) return objectionToEdit(paths, workingDirectory, protectedPaths);
  if (paths.length === 0) return NO_PATH;
  for (const path of paths) {
    try {
      const query = queryFor(path, workingDirectory, protectedPaths, posix);
      const objection =
        objectionToSpelling(path, workingDirectory, posix) ??
        objectionToTargets(query, await spawner.remote.resolveEdit(query), posix);
      if (objection !== null) return `${path} ${objection}.`;
    } catch (error) {
      return unresolved(path, error);
    }
  }
  return null;
}

/** A `..` after a link means one thing to an agent that tidies the path and another to the kernel, so both are judged. */
function queryFor(path: string, workingDirectory: string, guarded: readonly string[], style: PlatformPath): EditQuery {
  const paths = [...new Set([path, style.normalize(path)])];
  return { workingDirectory, paths, protectedPaths: [...GIT_PATHS, ...guarded] };
}

function objectionToSpelling(path: string, workingDirectory: string, style: PlatformPath): string | null {
  // An agent may expand a home folder or an address.
  if (path.startsWith('~') || /^[a-z]+:\/\//i.test(path)) return OUTSIDE;
  return style.sep === '\\' ? objectionToWindowsPath(path, style.resolve(workingDirectory)) : null;
}

function objectionToTargets(query: EditQuery, found: EditTargets, style: PlatformPath): string | null {
  const { root, targets, protectedTargets } = found;
  const contains = (folder: string, path: string): boolean => {
    const route = style.relative(folder, path);
    return route.split(style.sep)[0] !== '..' && !style.isAbsolute(route);
  };
  const landings = targets.map(({ path }) => path);
  if (landings.length === 0 || !landings.every((path) => contains(root, path))) return OUTSIDE;

  const names = [...query.paths, ...landings].map((path) =>
    comparable(style.relative(root, style.resolve(root, path))),
  );
  const guarded = query.protectedPaths.find(
    (entry, index) =>
      names.some((name) => `/${name}/`.includes(`/${comparable(entry)}/`)) ||
      protectedTargets[index]?.some((linked) => landings.some((path) => contains(linked, path))),
  );
  if (guarded !== undefined) return `would change what the agent or git executes (${guarded})`;

  // A new `HEAD` can turn any folder into a repository.
  const belongsToGit = targets.some(
    ({ path, repository }) =>
      comparable(style.basename(path)) === 'head' || (repository !== null && contains(root, repository)),
  );
  if (belongsToGit) return "would change what git executes (a repository's own files)";
  const isHardLink = targets.some((target) => target.isHardLink);
  return isHardLink ? 'is a hard link, whose other names may be outside the workspace' : null;
}

/**
 * A path without what some file system ignores: case and invisible characters on macOS, and on Windows case, the name
 * of a stream, and trailing dots and spaces. Linux can mount either kind.
 */
function comparable(path: string): string {
  return path
    .normalize('NFKC')
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .toLowerCase()
    .split(/[\\/]/)
    .map((name) => name.replace(/:.*/s, '').replace(/(?<![. ])[. ]+$/, ''))
    .filter(Boolean)
    .join('/');
}

function unresolved(path: string, error: unknown): string {
  return `${path} could not be resolved: ${messageOf(error)}`;
}
