import { homedir } from 'node:os';
import type { PlatformPath } from 'node:path';
import { expandBraces, nameTest } from '../workspace/glob.js';
import { findLandings, findObjection, isUnseen, styleOf, type WorkspaceOptions } from '../workspace/path-check.js';
import { type GlobOrigin, PathGlob } from '../workspace/path-glob.js';
import { filesShownBy } from '../workspace/searches.js';
import type { Workspace } from '../workspace/workspace.js';
import type { FileUse, Search } from './file-uses.js';
import type { Match } from './match.js';
import { expandGlob } from './shell-glob.js';

/** Past this many paths in one call, it is a doubt. */
const MAX_PATHS = 2000;
/** What these name depends on the process that opens them. */
const OWN_TO_PROCESS = /^\/(proc|dev\/fd)\//;

/** A path that a call uses, under each of its names. */
interface Place {
  /** As the call has it. */
  readonly path: string;
  /** Absolute: as it is spelt, and where it leads. */
  readonly names: readonly string[];
  /** Where it leads; empty if that can't be told. */
  readonly landings: readonly string[];
  readonly below: FileUse['below'];
}

/** What a rule makes of a call's files, and the one that it names. */
export interface FileMatch {
  readonly match: Match;
  readonly path?: string;
}

/** Tries globs on the files of one call. */
export class CallFiles {
  readonly #options: WorkspaceOptions;
  readonly #workspace: Workspace | null;
  readonly #style: PlatformPath;
  readonly #uses: readonly FileUse[];
  readonly #home: string;
  readonly #places = new Map<FileUse['access'], Promise<(Place | null)[]>>();
  #root: Promise<string> | undefined;

  constructor(uses: readonly FileUse[], options: WorkspaceOptions, workspace: Workspace | null) {
    this.#uses = uses;
    this.#options = options;
    this.#workspace = workspace;
    this.#style = styleOf(options);
    this.#home = workspace?.home ?? homedir();
  }

  /** Whether the call uses a file that a `deny` or `ask` rule names. */
  async find(access: FileUse['access'], glob: string): Promise<FileMatch> {
    if (!this.#places.has(access))
      this.#places.set(access, this.#locate(this.#uses.filter((use) => use.access === access)));
    const places = (await this.#places.get(access)) ?? [];
    if (places.length === 0) return { match: 'no' };
    const globs = await PathGlob.from([glob], await this.#origin(), true);
    const named = places.find((place) => place?.names.some((name) => globs.some((each) => each.mayMatch(name))));
    if (named) return { match: 'yes', path: this.#style.normalize(named.path) };
    for (const place of places) {
      const path = place?.below && (await this.#findBelow(place, place.below, globs));
      if (path) return { match: 'yes', path: this.#style.relative((await this.#origin()).root, path) };
    }
    const isUntold = (place: Place | null): boolean =>
      !place?.landings.length || (typeof place.below === 'object' && this.#workspace === null);
    return { match: places.some(isUntold) ? 'maybe' : 'no' };
  }

  /** Whether some of these paths lead to what a glob names, and the others need no approval. */
  async allowsReading(paths: readonly string[], globs: readonly string[]): Promise<boolean> {
    const others = await this.#notMatching(paths, globs);
    return (
      others.length < paths.length && (await findObjection(others, this.#options, { protectedPaths: null })) === null
    );
  }

  /** Whether each of these paths leads to what a glob names, and to nothing that runs by itself. */
  async allowsEditing(
    paths: readonly string[],
    globs: readonly string[],
    protectedPaths: readonly string[],
  ): Promise<boolean> {
    if (paths.length === 0 || (await this.#notMatching(paths, globs)).length > 0) return false;
    // A secrets file needs a rule that is about such files.
    const unnamed = await this.#notMatching(
      paths,
      globs.filter((glob) => /(^|[/{,*])\.env[^/]*$/.test(glob)),
    );
    // The glob has said where the edit may be, so the rest of the disk is checked as an additional folder would be.
    const tops = paths.map((path) => this.#style.parse(this.#style.resolve(this.#options.workingDirectory, path)).root);
    const options = {
      ...this.#options,
      additionalDirectories: [...(this.#options.additionalDirectories ?? []), ...new Set(tops)],
    };
    for (const path of paths) {
      if ((await findObjection([path], options, { protectedPaths, mayBeSecret: !unnamed.includes(path) })) !== null)
        return false;
    }
    return true;
  }

  async #notMatching(paths: readonly string[], texts: readonly string[]): Promise<readonly string[]> {
    // A link that can't be seen may lead anywhere.
    if (texts.length === 0 || isUnseen(this.#options)) return paths;
    const globs = await PathGlob.from(texts, await this.#origin(), false);
    const places = await this.#placesOf(paths.map((path) => ({ path, below: undefined })));
    const others: string[] = [];
    for (const { path, landings } of places) {
      // A folder may be searched, so its glob must name all that is below it.
      const isFolder = (await this.#workspace?.disk.lookUp(this.#spelt(path)))?.type === 'folder';
      const isMatch = (landing: string): boolean =>
        globs.some((glob) => glob.matches(landing) && (!isFolder || glob.isDeep));
      if (landings.length === 0 || !landings.every(isMatch)) others.push(path);
    }
    return others;
  }

  async #origin(): Promise<GlobOrigin> {
    this.#root ??= Promise.resolve(
      this.#workspace?.folder ?? findLandings(['.'], this.#options).then(({ root }) => root),
    );
    return { options: this.#options, root: await this.#root, home: this.#home };
  }

  /** `null` stands for a path that can't be told. */
  async #locate(uses: readonly FileUse[]): Promise<(Place | null)[]> {
    const found: Pick<Place, 'path' | 'below'>[] = [];
    let isWhole = uses.length <= MAX_PATHS;
    for (const { path, isGlob, mustExist, below } of uses.slice(0, MAX_PATHS)) {
      let paths = path === null ? null : [path];
      if (path !== null && isGlob) paths = await expandGlob(this.#workspace?.disk, this.#spelt(path), MAX_PATHS);
      isWhole &&= paths !== null && found.length + paths.length <= MAX_PATHS;
      for (const each of paths?.slice(0, MAX_PATHS - found.length) ?? []) {
        const isMissing = mustExist && (await this.#workspace?.disk.lookUp(this.#spelt(each))) === null;
        if (!isMissing) found.push({ path: each, below });
      }
    }
    return [...(await this.#placesOf(found)), ...(isWhole ? [] : [null])];
  }

  async #placesOf(uses: readonly Pick<Place, 'path' | 'below'>[]): Promise<Place[]> {
    if (uses.length === 0) return [];
    const { root } = await this.#origin();
    const found = await findLandings(
      uses.map(({ path }) => this.#spelt(path)),
      this.#options,
    ).catch(() => null);
    // One path that leads nowhere must not hide where the others do.
    if (found === null && uses.length > 1) {
      const half = uses.length >> 1;
      return [...(await this.#placesOf(uses.slice(0, half))), ...(await this.#placesOf(uses.slice(half)))];
    }
    const places: Place[] = [];
    for (const use of uses) {
      const spelt = this.#spelt(use.path);
      const absolute = this.#style.resolve(root, spelt);
      const isUntold = OWN_TO_PROCESS.test(absolute) || /^(~|[a-z]+:\/\/)/i.test(spelt);
      const seen = isUnseen(this.#options) ? await this.#workspace?.disk.lookUp(spelt) : null;
      const landings = isUntold ? [] : [...(found?.landings.get(spelt) ?? []), ...(seen ? [seen.realPath] : [])];
      places.push({ ...use, landings, names: [absolute, ...landings] });
    }
    return places;
  }

  /** A path without the home folder's sign or a file address, which a shell or an agent may expand. */
  #spelt(path: string): string {
    if (/^file:/i.test(path) && URL.canParse(path)) return decodeURIComponent(new URL(path).pathname);
    return path.replace(/^~(?=[\\/]|$)/, () => this.#home);
  }

  async #findBelow(
    { landings }: Place,
    below: 'all' | Search,
    globs: readonly PathGlob[],
  ): Promise<string | undefined> {
    const workspace = this.#workspace;
    for (const folder of new Set(landings)) {
      if (workspace === null || (await workspace.disk.lookUp(folder))?.type !== 'folder') continue;
      const files = (await Promise.all(globs.map((glob) => glob.findBelow(workspace, folder)))).flat();
      const [first] =
        below === 'all' ? files : await filesShownBy(workspace, this.#searched(files, below), below.patterns);
      if (first !== undefined) return first;
    }
    return undefined;
  }

  #searched(files: readonly string[], { only, except }: Search): string[] {
    const wanted = only.flatMap((glob) => expandBraces(glob) ?? '*').map((glob) => nameTest(glob, true));
    // grep does not expand braces, so those exclude nothing.
    const unwanted = except.map((glob) => nameTest(glob));
    return files.filter((file) => {
      const name = this.#style.basename(file);
      return (wanted.length === 0 || wanted.some((test) => test(name))) && !unwanted.some((test) => test(name));
    });
  }
}
