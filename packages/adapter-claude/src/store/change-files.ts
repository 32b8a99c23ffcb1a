import { appendFile, mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { SpawnOptions } from '@activecli/session';
import { changeThroughSpawner, type FileChange } from './change-through-spawner.js';

/** Changes files where the CLI runs, in order. A `write` replaces a file whole or not at all. */
export async function changeFiles(changes: readonly FileChange[], options: SpawnOptions): Promise<void> {
  if (options.spawner !== null) return changeThroughSpawner(options.spawner, changes, options);
  for (const { action, path, bytes = '' } of changes) {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    if (action === 'remove') await rm(path, { force: true });
    else if (action === 'append') await appendFile(path, bytes, { mode: 0o600 });
    else {
      await writeFile(`${path}.new`, bytes, { mode: 0o600 });
      await rename(`${path}.new`, path);
    }
  }
}
