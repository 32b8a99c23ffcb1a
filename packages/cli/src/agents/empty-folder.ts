import { mkdtempSync, rmSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const SIGNALS: readonly NodeJS.Signals[] = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** Gives the work a folder in which an agent finds nothing of any project's to load. A signal meanwhile ends the command. */
export async function inEmptyFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(resolve(tmpdir()), 'activecli-'));
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  const quit = (signal: NodeJS.Signals): void => {
    remove();
    process.exit(128 + constants.signals[signal]);
  };
  for (const signal of SIGNALS) process.on(signal, quit);
  try {
    return await work(folder);
  } finally {
    for (const signal of SIGNALS) process.off(signal, quit);
    remove();
  }
}
