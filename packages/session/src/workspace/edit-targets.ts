import { execFile } from 'node:child_process';
import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve, sep } from 'node:path';
import type { EditQuery, EditTargets } from '../options/spawner.js';

/** Far enough below a protected folder to find `.git/hooks/pre-commit` and `.claude/skills/name`. */
const LINK_SEARCH_DEPTH = 2;
const GIT_TIMEOUT_MS = 10_000;

/** Answers the query from this machine's file system. Throws if a path to be written is a dangling link. */
export async function resolveEdit({ workingDirectory, paths, protectedPaths }: EditQuery): Promise<EditTargets> {
  const root = realpathSync.native(workingDirectory);
  const targets = paths.map((written) => {
    const path = realTarget(isAbsolute(written) ? written : `${root}${sep}${written}`);
    const file = statSync(path, { throwIfNoEntry: false });
    return { path, isHardLink: file?.isFile() === true && file.nlink > 1, repository: repositoryAbove(path) };
  });
  const hooks = protectedPaths.includes('.git') && mayBeInRepository(root) ? await hookTargets(root) : [];
  const protectedTargets = protectedPaths.map((entry) => [
    ...linkTargets(join(root, entry), LINK_SEARCH_DEPTH),
    ...(entry === '.git' ? hooks : []),
  ]);
  return { root, targets, protectedTargets };
}

/** An empty `.git`, as a sandbox leaves one, is no repository. */
function mayBeInRepository(folder: string): boolean {
  const hasHead = ['.git/HEAD', 'HEAD'].some((name) => existsSync(join(folder, name)));
  if (process.env.GIT_DIR || hasHead || statSync(join(folder, '.git'), { throwIfNoEntry: false })?.isFile())
    return true;
  return dirname(folder) !== folder && mayBeInRepository(dirname(folder));
}

/** Git itself is asked, since `core.hooksPath` can come from several files. Without git or a repository there are none. */
function hookTargets(root: string): Promise<string[]> {
  const args = ['-C', root, '-c', 'safe.directory=*', 'rev-parse', '--git-path', 'hooks'];
  // Windows would look for the program in the current folder, which may be the workspace.
  const options = { cwd: dirname(process.execPath), timeout: GIT_TIMEOUT_MS, windowsHide: true };
  return new Promise<string | null>((found, fail) => {
    execFile('git', args, options, (error, output) => {
      if (error?.killed) fail(new Error('git did not say where its hooks are'));
      else found(error === null ? resolve(root, output.slice(0, -1)) : null);
    });
  }).then((folder) => (folder === null ? [] : [realTarget(folder), ...linkTargets(folder, 1)]));
}

function realTarget(path: string): string {
  if (lstatSync(path, { throwIfNoEntry: false }) !== undefined || dirname(path) === path) {
    return realpathSync.native(path);
  }
  return join(realTarget(dirname(path)), basename(path));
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
function repositoryAbove(path: string): string | null {
  const folder = dirname(path);
  if (folder === path) return null;
  const holds = (name: string): boolean => existsSync(join(folder, name));
  return holds('HEAD') && (holds('objects') || holds('commondir')) ? folder : repositoryAbove(folder);
}

function isDirectory(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}
