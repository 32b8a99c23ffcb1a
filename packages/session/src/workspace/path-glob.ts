import type { PlatformPath } from 'node:path';
import { expandBraces, hasWildcard, pathTest } from './glob.js';
import { comparable, contains, findLandings, styleOf, type WorkspaceOptions } from './path-check.js';
import type { Workspace } from './workspace.js';

/** Where globs start. */
export interface GlobOrigin {
  readonly options: WorkspaceOptions;
  /** The workspace, with its links followed. */
  readonly root: string;
  /** What `~` stands for. */
  readonly home: string;
}

/** A glob of a rule, without braces, as a folder and a pattern below it. */
export class PathGlob {
  /** The part before the first wildcard, as absolute paths: as it is spelt, and where that leads. */
  readonly bases: readonly string[];
  /** The names after that. */
  readonly #rest: readonly string[];
  readonly #style: PlatformPath;
  /** Whether it matches at any depth below the workspace, and so has no need of it. */
  readonly #isAnywhere: boolean;
  readonly #exactly: (names: readonly string[]) => boolean;
  readonly #loosely: (names: readonly string[]) => boolean;

  private constructor(bases: string[], rest: string[], style: PlatformPath, isAnywhere: boolean) {
    this.bases = [...new Set(bases)];
    this.#rest = rest;
    this.#style = style;
    this.#isAnywhere = isAnywhere;
    this.#exactly = pathTest(rest, false);
    this.#loosely = pathTest(
      rest.map((name) => (name.includes('[') ? name.normalize('NFKC') : comparable(name))),
      true,
    );
  }

  /**
   * A glob that ends in a plain name, or in `/`, also matches all that is below it.
   * @param trustsLinks - Whether a link in the workspace may take the glob elsewhere. An allow rule trusts none.
   */
  static async from(globs: readonly string[], origin: GlobOrigin, trustsLinks: boolean): Promise<PathGlob[]> {
    const { options, root } = origin;
    const style = styleOf(options);
    const parsed = globs.flatMap((glob) => expandBraces(glob) ?? [glob]).map((glob) => split(glob, origin, style));
    const followed = parsed
      .map(({ base }) => base)
      .filter((base) => !contains(root, base, style) || (trustsLinks && base !== root));
    const landings = await landingsOrSpellings([...new Set(followed)], options);
    return parsed.map(({ base, rest }) => {
      const isAnywhere = base === root && rest[0] === '**' && rest.length > 1;
      return new PathGlob([base, ...(landings.get(base) ?? [])], rest, style, isAnywhere);
    });
  }

  /** Whether it matches all that is below a folder which it matches. */
  get isDeep(): boolean {
    return this.#rest.at(-1) === '**';
  }

  /** Whether an absolute path matches letter for letter. */
  matches(path: string): boolean {
    const style = this.#style;
    return this.bases.some(
      (base) =>
        contains(base, path, style) && this.#exactly(style.relative(base, path).split(style.sep).filter(Boolean)),
    );
  }

  /** Whether an absolute path matches on any file system, also one that ignores case. */
  mayMatch(path: string): boolean {
    if (this.matches(path)) return true;
    const names = namesOf(path);
    if (this.#isAnywhere && !this.bases.some((base) => contains(base, path, this.#style)) && this.#loosely(names))
      return true;
    return this.bases
      .map(namesOf)
      .some((base) => base.every((name, index) => name === names[index]) && this.#loosely(names.slice(base.length)));
  }

  /** The paths below a real folder that may match. As in `disk.find`, no link is followed. */
  async findBelow({ disk }: Workspace, folder: string): Promise<string[]> {
    const style = this.#style;
    const below = this.bases.filter((base) => contains(folder, base, style));
    const isAround = this.#isAnywhere || this.bases.some((base) => contains(base, folder, style));
    const last = this.#rest.at(-1) ?? '';
    // `find` knows only `*`, and backtracks on many of them.
    const name = /^[\w.-]*(\*[\w.-]*){0,2}$/.test(last) ? last : '*';
    const found: string[][] = [];
    for (const start of isAround ? [folder] : below) {
      const type = (await disk.lookUp(start))?.type;
      if (type === 'folder') found.push(await disk.find(start, [name]));
      else if (type === 'file') found.push([start]);
    }
    return found.flat().filter((path) => this.mayMatch(path));
  }
}

/** The absolute folder before a glob's first wildcard, and the names from there on. */
function split(
  glob: string,
  { options, root, home }: GlobOrigin,
  style: PlatformPath,
): { base: string; rest: string[] } {
  const names = glob.replace(/^~/, '.').split('/');
  if (!hasWildcard(names.at(-1) ?? '')) names.push('**');
  const count = names.findIndex(hasWildcard);
  const spelt = style.resolve(glob.startsWith('~') ? home : root, [...names.slice(0, count), '.'].join('/'));
  // The host may know the workspace by a path with a link in it.
  const given = style.resolve(options.workingDirectory);
  const isAlias = contains(given, spelt, style) && !contains(root, spelt, style);
  const rest = names.slice(count).filter((name) => name !== '' && name !== '.');
  return { base: isAlias ? style.join(root, style.relative(given, spelt)) : spelt, rest };
}

function namesOf(path: string): string[] {
  return comparable(path).split('/').filter(Boolean);
}

/** A base that leads nowhere, such as a dangling link, holds no file under another name. */
async function landingsOrSpellings(bases: string[], options: WorkspaceOptions): Promise<Map<string, string[]>> {
  if (bases.length === 0) return new Map();
  const found = await findLandings(bases, options).catch(() => null);
  if (found !== null || bases.length === 1) return found?.landings ?? new Map();
  const each = await Promise.all(bases.map((base) => landingsOrSpellings([base], options)));
  return new Map(each.flatMap((landings) => [...landings]));
}
