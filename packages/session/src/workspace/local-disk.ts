import fs from 'node:fs';
import { tmpdir } from 'node:os';
import nativePaths, { isAbsolute, join, type PlatformPath, resolve } from 'node:path';
import { ignore } from '../deferred.js';
import type { SpawnOptions } from '../options/spawn-options.js';
import { type DiskEntry, type OwnedDisk, UNSEARCHED } from './agent-disk.js';

/** The host's own disk. Single files are read without the thread pool, since each start waits for a few dozen. */
export class LocalDisk implements OwnedDisk {
  readonly path: PlatformPath = nativePaths;
  readonly #options: SpawnOptions;
  readonly #temporary: string[] = [];
  #isClosed = false;

  constructor(options: SpawnOptions) {
    this.#options = options;
  }

  async variable(name: string): Promise<string | undefined> {
    const { env, inheritEnv } = this.#options;
    return (name in env || !inheritEnv ? env[name] : process.env[name]) || undefined;
  }

  async lookUp(path: string): Promise<DiskEntry | null> {
    try {
      // A `..` is left for the kernel, which follows a link first.
      const absolute = isAbsolute(path) ? path : `${this.#options.workingDirectory}${nativePaths.sep}${path}`;
      const stats = fs.statSync(absolute, { throwIfNoEntry: false });
      if (stats === undefined) return null;
      const type = stats.isFile() ? 'file' : stats.isDirectory() ? 'folder' : 'other';
      return { realPath: fs.realpathSync.native(absolute), type, size: stats.size };
    } catch {
      return null;
    }
  }

  async read(path: string): Promise<Uint8Array | null> {
    try {
      return fs.readFileSync(resolve(this.#options.workingDirectory, path));
    } catch {
      return null;
    }
  }

  async find(folder: string, globs: readonly string[], depth: number = Infinity): Promise<string[]> {
    const name = new RegExp(`^(${globs.join('|').replaceAll('.', '\\.').replaceAll('*', '.*')})$`, 'is');
    const found: string[] = [];
    const search = async (parent: string, levels: number): Promise<void> => {
      for (const entry of await fs.promises.readdir(parent, { withFileTypes: true }).catch(() => [])) {
        if (this.#isClosed || UNSEARCHED.includes(entry.name)) continue;
        if (name.test(entry.name)) found.push(join(parent, entry.name));
        if (entry.isDirectory() && levels > 1) await search(join(parent, entry.name), levels - 1);
      }
    };
    await search(resolve(this.#options.workingDirectory, folder), depth);
    return found.sort();
  }

  /** A spawner may run the CLI as another user, who must be able to use the names but need not list them. */
  async makeTempFolder(files: Readonly<Record<string, string>>): Promise<string> {
    const parent = (await this.variable('TMPDIR')) ?? tmpdir();
    if (this.#isClosed) throw new Error('The process has ended.');
    const folder = fs.mkdtempSync(resolve(this.#options.workingDirectory, parent, 'activecli-'));
    this.#temporary.push(folder);
    const isShared = this.#options.spawner !== null;
    for (const [name, text] of Object.entries(files)) {
      if (name.endsWith('/')) fs.mkdirSync(join(folder, name));
      else fs.writeFileSync(join(folder, name), text);
      if (isShared) fs.chmodSync(join(folder, name), name.endsWith('/') ? 0o777 : 0o644);
    }
    if (isShared) fs.chmodSync(folder, 0o711);
    return folder;
  }

  async write(path: string, text: string): Promise<void> {
    fs.writeFileSync(path, text, { mode: 0o644 });
  }

  async rest(): Promise<void> {}

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all(this.#temporary.map((folder) => fs.promises.rm(folder, { recursive: true }).catch(ignore)));
  }
}
