import { type PlatformPath, posix } from 'node:path';
import type { SpawnOptions } from '../options/spawn-options.js';
import type { Spawner } from '../options/spawner.js';
import { quote } from '../process/shell-quote.js';
import { SpawnedShell } from '../process/spawned-shell.js';
import { type DiskEntry, type OwnedDisk, UNSEARCHED } from './agent-disk.js';

/** The disk of a CLI that runs elsewhere, reached through a shell that the spawner starts there. */
export class ShellDisk implements OwnedDisk {
  readonly path: PlatformPath = posix;
  readonly #spawner: Spawner;
  readonly #options: SpawnOptions;
  readonly #ending: Promise<void>[] = [];
  #shell: SpawnedShell | null = null;
  #hasTempFolders = false;
  #isClosed = false;

  constructor(spawner: Spawner, options: SpawnOptions) {
    this.#spawner = spawner;
    this.#options = options;
  }

  async variable(name: string): Promise<string | undefined> {
    return (await this.#run(`printenv ${quote(name)}`)).toString().slice(0, -1) || undefined;
  }

  async lookUp(path: string): Promise<DiskEntry | null> {
    const kind = `if [ -f "$1" ]; then echo file $(wc -c <"$1"); elif [ -d "$1" ]; then echo folder; else echo other; fi`;
    const output = await this.#run(`set -- ${word(path)}; [ -e "$1" ] && { ${kind}; readlink -f "$1"; }`);
    const [, type, size = '0', realPath] = /^(\w+) ?(\d+)?\n(.+)\n$/s.exec(output.toString()) ?? [];
    return realPath === undefined ? null : { realPath, type: type as DiskEntry['type'], size: Number(size) };
  }

  async read(path: string): Promise<Uint8Array | null> {
    const output = await this.#run(`cat ${word(path)} && echo`);
    return output.length === 0 ? null : output.subarray(0, -1);
  }

  async find(folder: string, globs: readonly string[], depth?: number): Promise<string[]> {
    const anyOf = (test: string, names: readonly string[]): string =>
      `\\( ${names.map((name) => `${test} ${quote(name)}`).join(' -o ')} \\)`;
    const levels = `-mindepth 1 ${depth === undefined ? '' : `-maxdepth ${depth}`}`;
    const tests = `${anyOf('-name', UNSEARCHED)} -prune -o ${anyOf('-iname', globs)} -print0`;
    // A search that could not run must not pass for one that found nothing.
    const output = await this.#run(
      `command -v find >/dev/null && echo && find ${word(`${folder}/`)} ${levels} ${tests}`,
    );
    if (output.length === 0) throw new Error('The far side has no find.');
    return output.toString('utf8', 1).split('\0').filter(Boolean).map(posix.normalize).sort();
  }

  /** The shell removes the folder as it ends, which it also does when the host dies. */
  async makeTempFolder(files: Readonly<Record<string, string>>): Promise<string> {
    const steps = Object.entries(files).map(([name, text]) =>
      name.endsWith('/') ? `mkdir ${word(name)}` : `printf %s ${quote(text)} >${word(name)}`,
    );
    this.#hasTempFolders = true;
    const script = ['cd "$(mktemp -d -p "$scratch")"', ...steps, 'pwd'].join(' && ');
    const folder = (await this.#open().run(`[ -n "$scratch" ] && ${script}`, true)).toString().trim();
    if (folder === '') throw new Error('A temporary folder could not be made on the far side.');
    return folder;
  }

  async write(path: string, text: string): Promise<void> {
    const output = await this.#run(`printf %s ${quote(text)} >${word(path)} && echo`);
    if (output.length === 0) throw new Error(`${path} could not be written on the far side.`);
  }

  async rest(): Promise<void> {
    if (!this.#hasTempFolders) await this.#endShell();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#endShell();
  }

  #run(script: string): Promise<Buffer> {
    return this.#open().run(script);
  }

  #open(): SpawnedShell {
    if (this.#isClosed) throw new Error('The process has ended.');
    if (!this.#shell?.isOpen) this.#shell = new SpawnedShell(this.#spawner, this.#options);
    return this.#shell;
  }

  async #endShell(): Promise<void> {
    if (this.#shell !== null) this.#ending.push(this.#shell.end());
    this.#shell = null;
    await Promise.all(this.#ending);
  }
}

/** A path as a word that no program takes for an option. */
function word(path: string): string {
  return quote(path.startsWith('/') ? path : `./${path}`);
}
