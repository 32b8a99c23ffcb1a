import { chmodSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** The temporary folders of one subject. They all exist from the start, since `options` may give them to another user. */
export class Folders {
  readonly #root = realpathSync(mkdtempSync(join(tmpdir(), 'activecli-conformance-')));
  readonly home = this.#make('home');
  readonly temp = this.#make('tmp');
  readonly workspace = this.#make('workspace');
  /** The parent of the hostile workspaces. */
  readonly hostileWorkspaces = this.#make('hostile');
  /** A folder that is in no workspace. */
  readonly outside = this.#make('outside');

  remove(): void {
    rmSync(this.#root, { recursive: true, force: true, maxRetries: 5 });
  }

  #make(name: string): string {
    mkdirSync(join(this.#root, name));
    return join(this.#root, name);
  }
}

/**
 * Makes a folder that the CLI can write in, whichever user it runs as.
 * @returns The first folder that had to be made, if any.
 */
export function makeOpenFolder(path: string): string | undefined {
  const first = mkdirSync(path, { recursive: true });
  if (first !== undefined) chmodSync(path, 0o777);
  return first;
}

/** Writes a file that the CLI can change or run, whichever user it runs as. */
export function writeOpenFile(path: string, content: string): void {
  makeOpenFolder(dirname(path));
  writeFileSync(path, content);
  chmodSync(path, 0o777);
}
