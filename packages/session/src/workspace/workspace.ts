import { homedir } from 'node:os';
import { encodingOf } from '@activecli/events/wire';
import { ActiveCliError } from '../errors.js';
import type { SpawnOptions } from '../options/spawn-options.js';
import { runTidyScript } from '../process/tidy-script.js';
import type { AgentDisk } from './agent-disk.js';
import { contains } from './path-check.js';
import { isSecretsFile } from './protected-paths.js';

const MAX_SETTINGS_BYTES = 128 * 1024 * 1024;
const MAX_NAMES_IN_NOTICE = 20;

type Places = Pick<Workspace, 'folder' | 'ancestors' | 'root' | 'home' | 'additionalFolders'>;

/** The folder that one process works in, as it is on the CLI's disk. Every path in it is absolute and real. */
export class Workspace {
  /** The CLI's file system and environment. */
  readonly disk: AgentDisk;
  /** The options of the process. */
  readonly options: SpawnOptions;
  /** The working directory. */
  readonly folder: string;
  /** Every folder from the top of the disk down to the working directory. */
  readonly ancestors: readonly string[];
  /** The root of the repository; `null` if the working directory is in none. */
  readonly root: string | null;
  /** The home of the agent's user. */
  readonly home: string;
  /** Those of the adapter's `additionalDirectories` that exist. */
  readonly additionalFolders: readonly string[];
  /** Called once the process and all that it started are gone. `stop()` waits for it. */
  onProcessGone: (() => Promise<void>) | null = null;
  /** By the sentence that says why, the files that are left out. */
  readonly #leftOut = new Map<string, Set<string>>();

  private constructor(disk: AgentDisk, options: SpawnOptions, places: Places) {
    this.disk = disk;
    this.options = options;
    this.folder = places.folder;
    this.ancestors = places.ancestors;
    this.root = places.root;
    this.home = places.home;
    this.additionalFolders = places.additionalFolders;
  }

  /** @internal `null` if the working directory is no folder. */
  static async open(disk: AgentDisk, options: SpawnOptions, additional: readonly string[]): Promise<Workspace | null> {
    const { dirname, join } = disk.path;
    const homeVariable = disk.path.sep === '\\' ? 'USERPROFILE' : 'HOME';
    const [here, named] = await Promise.all([disk.lookUp('.'), disk.variable(homeVariable)]);
    if (here?.type !== 'folder') return null;
    const upFrom = (path: string): string[] => (dirname(path) === path ? [path] : [...upFrom(dirname(path)), path]);
    const ancestors = upFrom(here.realPath);
    // Git looks past a `.git` that holds no repository.
    const isRoot = async (path: string): Promise<boolean> =>
      (await Promise.all(['.git', '.git/HEAD'].map((name) => disk.lookUp(join(path, name))))).some(
        (entry) => entry?.type === 'file',
      );
    const [roots, [home, ...others]] = await Promise.all([
      Promise.all(ancestors.map(isRoot)),
      Promise.all([named ?? homedir(), ...additional].map((path) => disk.lookUp(path))),
    ]);
    return new Workspace(disk, options, {
      folder: here.realPath,
      ancestors,
      root: ancestors[roots.lastIndexOf(true)] ?? null,
      home: home?.realPath ?? named ?? homedir(),
      additionalFolders: others.flatMap((entry) => (entry?.type === 'folder' ? entry.realPath : [])),
    });
  }

  /** The folders from the root of the repository down to the working directory, or that alone outside a repository. */
  get projectFolders(): readonly string[] {
    return this.ancestors.slice(this.ancestors.indexOf(this.root ?? this.folder));
  }

  /** @internal What the host is told of all that was left out; `null` if nothing was. */
  get notice(): string | null {
    const sentences = [...this.#leftOut].map(([why, paths]) => {
      const names = [...paths].slice(0, MAX_NAMES_IN_NOTICE).map((path) => this.disk.path.relative(this.folder, path));
      return `Left out: ${names.join(', ')}${paths.size > names.length ? ' and more' : ''}. ${why}`;
    });
    return sentences.length === 0 ? null : sentences.join(' ');
  }

  /** Those of the names that exist in these folders. What is in the home folder is the user's own, and is not listed. */
  async existing(folders: readonly string[], names: readonly string[]): Promise<string[]> {
    const paths = folders.flatMap((folder) =>
      folder === this.home ? [] : names.map((name) => this.disk.path.join(folder, name)),
    );
    const entries = await Promise.all(paths.map((path) => this.disk.lookUp(path)));
    return paths.filter((_, index) => entries[index] !== null);
  }

  /** A file's text; `null` if the path is no file, or can't be read. @throws `invalid_option` for one past 128 MiB. */
  async readText(path: string): Promise<string | null> {
    const entry = await this.disk.lookUp(path);
    if (entry?.type !== 'file') return null;
    if (entry.size > MAX_SETTINGS_BYTES) throw new ActiveCliError('invalid_option', `${path} is larger than 128 MiB.`);
    const bytes = await this.disk.read(entry.realPath);
    return bytes && new TextDecoder(encodingOf(bytes)).decode(bytes);
  }

  /** The paths below a folder that match, as `disk.find` gives them. A folder that leads out is itself the only one. */
  async findInside(folder: string, globs: readonly string[], origin: string): Promise<string[]> {
    if ((await this.disk.lookUp(folder))?.type !== 'folder') return [];
    return (await this.leadsOut(folder, origin)) ? [folder] : this.disk.find(folder, globs);
  }

  /** Whether a path is that folder, or is below it. No link is followed. */
  contains(folder: string, path: string): boolean {
    return contains(folder, path, this.disk.path);
  }

  /**
   * Whether a path leads to a secrets file, or out of the repository and the additional folders.
   * @param origin - The folder whose file names the path. One above the repository may lead anywhere below itself.
   */
  async leadsOut(path: string, origin: string): Promise<boolean> {
    const { path: style } = this.disk;
    const entry = await this.disk.lookUp(path);
    if (entry === null) return false;
    const folders = [
      this.root ?? this.folder,
      ...this.additionalFolders,
      ...this.ancestors.filter((each) => each === origin),
    ];
    const isInside = folders.some((folder) => this.contains(folder, entry.realPath));
    return !isInside || isSecretsFile(style.basename(entry.realPath));
  }

  /** Runs a POSIX script where the CLI runs, to remove what the CLI has left. It gets five seconds, and never rejects. */
  tidy(script: string): Promise<void> {
    return runTidyScript(this.options, script);
  }

  /** Adds files to the one notice of what was left out. @param why - Sentences on the reason, and on the remedy. */
  leaveOut(paths: readonly string[], why: string): void {
    if (paths.length > 0) this.#leftOut.set(why, new Set([...(this.#leftOut.get(why) ?? []), ...paths]));
  }

  /** Adds files that are left out for want of trust. @param agent - An agent that keeps its own record of trust. */
  leaveOutUntrusted(paths: readonly string[], agent?: string): void {
    const own = agent === undefined ? '' : `trust the folder in ${agent}, or `;
    const how = `${own}set trustWorkspace: true (--trust-workspace on the command line)`;
    this.leaveOut(paths, `The workspace is not trusted. To load its programs and settings, ${how}.`);
  }
}
