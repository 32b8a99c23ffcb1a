import { constants, existsSync, readFileSync, renameSync, statSync, unlinkSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';

/**
 * Runs work that overwrites these files, and then puts them back. The copies lie beside them, so that a host that dies
 * meanwhile loses nothing.
 */
export async function keepingAside(paths: readonly string[], work: () => Promise<unknown>): Promise<void> {
  const suffix = `.kept-${crypto.randomUUID().slice(0, 8)}`;
  const copied: string[] = [];
  try {
    for (const path of paths) {
      await copyFile(path, path + suffix, constants.COPYFILE_EXCL);
      copied.push(path);
    }
    await work();
  } finally {
    // Without a pause, so that the files are back before the host hears of a process that died.
    for (const path of copied) putBack(path + suffix, path);
  }
}

/** The CLI passes over a link, which must not become a plain file. */
function putBack(copy: string, path: string): void {
  const isUntouched =
    existsSync(path) && statSync(path).mode === statSync(copy).mode && readFileSync(path).equals(readFileSync(copy));
  if (isUntouched) unlinkSync(copy);
  else renameSync(copy, path);
}
