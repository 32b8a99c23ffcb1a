import { existsSync } from 'node:fs';
import nativePaths, { type PlatformPath, posix } from 'node:path';
import { messageOf, type OptionRules, optionRules } from '@activecli/events/wire';
import { checkOptions } from '../check-options.js';
import { SPAWN_RULES } from '../options/spawn-options.js';
import type { EditQuery, EditTargets, Spawner } from '../options/spawner.js';
import { resolveEdit } from './edit-targets.js';
import { configPathsIn, isSecretsFile, PROTECTED_PATHS } from './protected-paths.js';
import { objectionToWindowsPath } from './windows-paths.js';

/** Where an agent works. */
export interface WorkspaceOptions {
  /** The workspace. */
  readonly workingDirectory: string;
  /** With a remote spawner, paths are looked up on the far side. Otherwise they are on this machine. */
  readonly spawner?: Spawner | null;
  /** More folders that count as the workspace. Usually `adapter.additionalDirectories`. */
  readonly additionalDirectories?: readonly string[] | undefined;
  /** The `Command`'s option. What a variable such as `CLAUDE_CONFIG_DIR` names is protected too. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** The `Command`'s option. Default: `true`. */
  readonly inheritEnv?: boolean;
}

/** What a call does with its paths. */
export interface Access {
  /** For an edit, what it may not change beside {@link PROTECTED_PATHS}. `null` for a read. */
  readonly protectedPaths: readonly string[] | null;
  /** Lets a read leave the workspace. */
  readonly mayLeave?: boolean | undefined;
  /** Where the workspace can't be seen, judges the paths as they are spelt. Otherwise that is an objection. */
  readonly mayBeUnseen?: boolean;
  /** Has no objection to a secrets file. */
  readonly mayBeSecret?: boolean;
}

/** A `Command`'s options may be given whole. */
const RULES: OptionRules<WorkspaceOptions> = { ...SPAWN_RULES, additionalDirectories: optionRules.texts };

const OUTSIDE = 'is outside the workspace';
const SECRETS = 'is a secrets file';

/**
 * Why an edit of these paths should not be approved unseen, or `null` if it stays inside the workspace and away from
 * what runs by itself. Symbolic links are followed. Rejects only for a wrong option.
 *
 * @param protectedPaths - Usually `adapter.protectedPaths`. ActiveCli's own list is always included.
 */
export async function findObjectionToEdit(
  paths: readonly string[],
  options: WorkspaceOptions,
  protectedPaths: readonly string[] = [],
): Promise<string | null> {
  checkOptions('findObjectionToEdit', options, RULES);
  return findObjection(paths, options, { protectedPaths });
}

/**
 * Why a read of these paths should not be approved unseen, or `null` if it stays inside the workspace and away from
 * secrets files. Symbolic links are followed. Rejects only for a wrong option.
 */
export async function findObjectionToRead(paths: readonly string[], options: WorkspaceOptions): Promise<string | null> {
  checkOptions('findObjectionToRead', options, RULES);
  return findObjection(paths, options, { protectedPaths: null });
}

/** The one check of a call's paths. */
export async function findObjection(
  paths: readonly string[],
  options: WorkspaceOptions,
  access: Access,
): Promise<string | null> {
  if (paths.length === 0) return access.protectedPaths === null ? null : 'The edit names no path.';
  for (const path of new Set(paths)) {
    try {
      const objection = await objectionTo(path, options, access);
      if (objection !== null) return `${path} ${objection}.`;
    } catch (error) {
      return `${path} could not be resolved: ${messageOf(error)}`;
    }
  }
  return null;
}

/** Whether a host's own spawner runs the CLI in a folder that this machine lacks. */
export function isUnseen({ workingDirectory, spawner }: WorkspaceOptions): boolean {
  return Boolean(spawner) && spawner?.remote === undefined && !existsSync(workingDirectory);
}

/** The rules of the paths that the CLI uses. */
export function styleOf(options: WorkspaceOptions): PlatformPath {
  return isUnseen(options) || options.spawner?.remote ? posix : nativePaths;
}

/**
 * Where each path may lead, whether or not a file is there yet. In a workspace that can't be seen, that is as spelt.
 * Rejects if it can't be told.
 */
export async function findLandings(
  paths: readonly string[],
  options: WorkspaceOptions,
): Promise<{ root: string; landings: Map<string, string[]> }> {
  const { workingDirectory, spawner } = options;
  const style = styleOf(options);
  for (const path of style.sep === '\\' ? paths : []) {
    const misspelt = objectionToWindowsPath(path, style.resolve(workingDirectory));
    if (misspelt !== null) throw new Error(`${path} ${misspelt}`);
  }
  const readings = paths.map((path) => readingsOfPath(path, style));
  const query = { workingDirectory, paths: readings.flat(), protectedPaths: [] };
  const { root, targets } = isUnseen(options)
    ? asSpelt(query)
    : await (spawner?.remote ?? { resolveEdit }).resolveEdit(query);
  if (targets.length !== query.paths.length) throw new Error('the far side did not answer for every path');
  const found = targets.map(({ path }) => path);
  return { root, landings: new Map(paths.map((path, index) => [path, found.splice(0, readings[index]?.length)])) };
}

/** A `..` after a link means one thing to an agent that tidies the path and another to the kernel, so both are judged. */
function readingsOfPath(path: string, style: PlatformPath): string[] {
  return [...new Set([path, style.normalize(path)])];
}

export function contains(folder: string, path: string, style: PlatformPath): boolean {
  const route = style.relative(folder, path);
  return route.split(style.sep)[0] !== '..' && !style.isAbsolute(route);
}

async function objectionTo(path: string, options: WorkspaceOptions, access: Access): Promise<string | null> {
  const { workingDirectory, spawner, additionalDirectories = [] } = options;
  const isSpelt = access.mayBeUnseen === true && isUnseen(options);
  const style = isSpelt || spawner?.remote ? posix : nativePaths;
  const judgeIn = async (folder: string, spelling: string): Promise<string | null> => {
    // An agent may expand a home folder or an address.
    if (spelling.startsWith('~') || /^[a-z]+:\/\//i.test(spelling)) return OUTSIDE;
    const misspelt = style.sep === '\\' ? objectionToWindowsPath(spelling, style.resolve(folder)) : null;
    if (misspelt !== null) return misspelt;
    const paths = readingsOfPath(spelling, style);
    const query = { workingDirectory: folder, paths, protectedPaths: guardedIn(folder, options, access, style) };
    const found = isSpelt ? asSpelt(query) : await (spawner?.remote ?? { resolveEdit }).resolveEdit(query);
    return objectionToTargets(query, found, access, style);
  };

  const objection = await judgeIn(workingDirectory, path);
  if (objection !== OUTSIDE) return objection;
  if (access.mayLeave) return isSecretsFile(comparable(style.basename(path))) ? SECRETS : null;
  const absolute = style.isAbsolute(path) || path.startsWith('~') ? path : `${workingDirectory}${style.sep}${path}`;
  for (const folder of style.isAbsolute(absolute) ? additionalDirectories : []) {
    const spelt = style.isAbsolute(folder) ? folder : style.join(workingDirectory, folder);
    // A folder that does not exist holds nothing.
    const there = await judgeIn(spelt, absolute).catch(() => OUTSIDE);
    if (there !== OUTSIDE) return there;
  }
  return OUTSIDE;
}

/** What an edit in a folder may not change. An entry that begins with `./` counts only at its top. */
function guardedIn(
  folder: string,
  options: WorkspaceOptions,
  { protectedPaths }: Access,
  style: PlatformPath,
): string[] {
  if (protectedPaths === null) return [];
  const { env, inheritEnv = true, spawner, workingDirectory } = options;
  const named = configPathsIn({ ...(inheritEnv && !spawner?.remote && process.env), ...env });
  const entries = [...PROTECTED_PATHS, ...protectedPaths, ...named].flatMap((entry) => {
    if (!entry.startsWith('./') && !style.isAbsolute(entry)) return entry;
    const path = style.resolve(workingDirectory, entry);
    const route = style.relative(folder, path);
    return route !== '' && contains(folder, path, style) ? `./${route}` : [];
  });
  return [...new Set(entries)];
}

function objectionToTargets(query: EditQuery, found: EditTargets, access: Access, style: PlatformPath): string | null {
  const { root, targets, protectedTargets } = found;
  const landings = targets.map(({ path }) => path);
  const isSecret = [...query.paths, ...landings].some((path) => isSecretsFile(comparable(style.basename(path))));
  if (isSecret && !access.mayBeSecret) return SECRETS;
  const linked = query.protectedPaths.find((_, index) =>
    protectedTargets[index]?.some((target) => landings.some((path) => contains(target, path, style))),
  );
  if (linked !== undefined) return runsByItself(linked);
  if (landings.length === 0 || !landings.every((path) => contains(root, path, style))) return OUTSIDE;
  if (access.protectedPaths === null) return null;

  const names = [...query.paths, ...landings].map((path) =>
    comparable(style.relative(root, style.resolve(root, path))),
  );
  const named = query.protectedPaths.find((entry) =>
    names.some((name) => `/${name}/`[entry.startsWith('./') ? 'startsWith' : 'includes'](`/${comparable(entry)}/`)),
  );
  if (named !== undefined) return runsByItself(named);

  // A new `HEAD` can turn any folder into a repository.
  const belongsToGit = targets.some(
    ({ path, repository }) =>
      comparable(style.basename(path)) === 'head' || (repository !== null && contains(root, repository, style)),
  );
  if (belongsToGit) return "would change what git executes (a repository's own files)";
  const isHardLink = targets.some((target) => target.isHardLink);
  return isHardLink ? 'is a hard link, whose other names may be outside the workspace' : null;
}

function runsByItself(entry: string): string {
  return `would change what an agent, git, an editor or a shell executes (${entry})`;
}

function asSpelt({ workingDirectory, paths }: EditQuery): EditTargets {
  const root = posix.resolve('/', workingDirectory);
  const targets = paths.map((path) => ({ path: posix.resolve(root, path), isHardLink: false, repository: null }));
  return { root, targets, protectedTargets: [] };
}

/**
 * A path without what some file system ignores: case and invisible characters on macOS, and on Windows case, the name
 * of a stream, and trailing dots and spaces. Linux can mount either kind.
 */
export function comparable(path: string): string {
  return path
    .normalize('NFKC')
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .toLowerCase()
    .split(/[\\/]/)
    .map((name) => name.replace(/:.*/s, '').replace(/(?<![. ])[. ]+$/, ''))
    .filter(Boolean)
    .join('/');
}
