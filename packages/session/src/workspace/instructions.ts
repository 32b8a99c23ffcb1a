import { ActiveCliError } from '../errors.js';
import type { Workspace } from './workspace.js';

/** More than a model's context holds. */
const MAX_TOTAL_BYTES = 4 * 1024 * 1024;
const MAX_IMPORT_DEPTH = 5;
const MAX_IMPORTS_IN_FILE = 200;

const LEADS_OUT =
  'An instruction file may not lead out of the workspace, or to a secrets file. To allow a folder, add it to additionalDirectories.';

/** Where an agent looks for instructions in each folder. */
export interface InstructionNames {
  /** Paths from that folder. One that ends in `/` is a folder, with Markdown files at any depth. */
  readonly names: readonly string[];
  /** Whether `@path` in a file brings in that file too. */
  readonly hasImports: boolean;
  /** Whether only the first name that a folder has counts. */
  readonly isFirstOnly?: boolean;
}

/** Reads a workspace's instruction files, each once. One that leads out is left out, and named in the notice. */
export class Instructions {
  /** The files so far that lead out, and that the agent would follow if it loaded them itself. */
  readonly leaks: string[] = [];
  readonly #workspace: Workspace;
  readonly #kind: InstructionNames;
  readonly #given = new Set<string>();
  #bytes = 0;

  constructor(workspace: Workspace, kind: InstructionNames) {
    this.#workspace = workspace;
    this.#kind = kind;
  }

  /**
   * The text of the files in these folders, each under its name, for the model. It is empty if there are none.
   * @throws `invalid_option` past 4 MiB in all.
   */
  async readIn(folders: readonly string[]): Promise<string> {
    const found = await Promise.all(folders.map((folder) => this.#filesIn(folder)));
    const parts: string[] = [];
    for (const [index, folder] of folders.entries()) {
      for (const path of found[index] ?? []) parts.push(...(await this.#read(path, folder, 0)));
    }
    return parts.length === 0 ? '' : ["Follow the project's instructions, which are below.", ...parts].join('\n\n');
  }

  async #filesIn(folder: string): Promise<string[]> {
    const workspace = this.#workspace;
    const lists = this.#kind.names.map(async (name) => {
      const path = workspace.disk.path.resolve(folder, name);
      // What an agent keeps in a folder of the home is the user's own, and the agent loads it in any case.
      if (folder === workspace.home && name.includes('/')) return [];
      if (name.endsWith('/')) return workspace.findInside(path, ['*.md'], folder);
      return (await workspace.disk.lookUp(path)) === null ? [] : [path];
    });
    return (await Promise.all(lists)).flat().slice(0, this.#kind.isFirstOnly ? 1 : undefined);
  }

  async #read(path: string, origin: string, depth: number): Promise<string[]> {
    const workspace = this.#workspace;
    const { disk } = workspace;
    const entry = await disk.lookUp(path);
    if (entry === null || (entry.type !== 'file' && depth > 0) || this.#given.has(entry.realPath)) return [];
    if (await workspace.leadsOut(path, origin)) {
      // No agent follows an import whose very spelling leaves the workspace.
      if (depth > 0 && !workspace.contains(workspace.root ?? workspace.folder, path)) return [];
      this.leaks.push(path);
      workspace.leaveOut([path], LEADS_OUT);
      return [];
    }
    if (this.#bytes + entry.size > MAX_TOTAL_BYTES) {
      const message = `The workspace's instruction files pass 4 MiB in all with ${path}. Shorten or remove it.`;
      throw new ActiveCliError('invalid_option', message);
    }
    this.#given.add(entry.realPath);
    this.#bytes += entry.size;
    const text = ((await workspace.readText(entry.realPath)) ?? '').trim();
    const parts = text === '' ? [] : [`Contents of ${path}:\n\n${text}`];
    for (const name of this.#kind.hasImports && depth < MAX_IMPORT_DEPTH ? importsIn(text) : []) {
      parts.push(...(await this.#read(disk.path.resolve(entry.realPath, '..', name), origin, depth + 1)));
    }
    return parts;
  }
}

/** A mention in code is no import. */
function importsIn(markdown: string): string[] {
  const prose = markdown.split(/^ *```.*$/m).filter((_, index) => index % 2 === 0);
  const mentions = prose
    .join('\n')
    .replace(/`[^`\n]*`/g, '')
    .matchAll(/(?<=^|\s)@((?:\\ |[^\s#\0])+)/g);
  const names = [...mentions].map(([, name = '']) => name.replaceAll('\\ ', ' '));
  return [...new Set(names)].slice(0, MAX_IMPORTS_IN_FILE);
}
