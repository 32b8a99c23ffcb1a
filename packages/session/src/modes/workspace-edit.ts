import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { messageOf } from '../errors.js';

/** Files and folders whose content git executes. */
const GIT_PATHS: readonly string[] = ['.git', '.gitconfig', '.config/git', '.gitmodules', '.githooks', '.husky'];

/** Far enough below a protected folder to find `.git/hooks/pre-commit` and `.claude/skills/name`. */
const LINK_SEARCH_DEPTH = 2;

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
      linkTargets(join(root, entry), LINK_SEARCH_DEPTH).some((linked) => targets.some((to) => contains(linked, to))),
  );
  if (guarded !== undefined) return `would change what the agent or git executes (${guarded})`;
  if (targets.some((target) => belongsToGit(root, target)))
    return "would change what git executes (a repository's own files)";
  const file = statSync(absolute, { throwIfNoEntry: false });
  return file?.isFile() && file.nlink > 1 ? 'is a hard link, whose other names may be outside the workspace' : null;
}

/** Where the links at and below a protected path lead: a file there is the same configuration by another name. */
function linkTargets(path: string, depth: number): string[] {
  if (!isDirectory(dirname(path))) return [];
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  const target = realTarget(isLink ? resolve(realTarget(dirname(path)), readlinkSync(path)) : path);
  if (depth === 0 || !isDirectory(path)) return [target];
  const below = readdirSync(path, { withFileTypes: true }).filter(
    (entry) => entry.isSymbolicLink() || (depth > 1 && entry.isDirectory()),
  );
  return [target, ...below.flatMap(({ name }) => linkTargets(join(path, name), depth - 1))];
}

/** Git takes a folder of any name for a repository, and obeys its `config`, once it holds `HEAD` and objects. */
function belongsToGit(root: string, target: string): boolean {
  return comparable(basename(target)) === 'head' || isInRepositoryFolder(root, target);
}

function isInRepositoryFolder(root: string, target: string): boolean {
  const folder = dirname(target);
  if (folder === target || !contains(root, folder)) return false;
  const holds = (name: string): boolean => existsSync(join(folder, name));
  return (holds('HEAD') && (holds('objects') || holds('commondir'))) || isInRepositoryFolder(root, folder);
}

function isDirectory(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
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
