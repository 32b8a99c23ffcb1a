import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, posix, resolve } from 'node:path';
import { ActiveCliError, type SpawnOptions } from '@activecli/session';
import { environmentOf } from '../launch-plan.js';
import type { RunningCli } from '../protocol/running-cli.js';

/** The most that the CLI reads of a file for its host. */
const MAX_BYTES = 10_000_000;

/**
 * Reads a file on the disk where the CLI runs. With a spawner the CLI reads it, under the rules of its Read tool.
 * @returns `null` for a file that is absent, or that those rules forbid.
 */
export async function readCliFile({ control, host }: RunningCli, path: string): Promise<Buffer | null> {
  if (host.options.spawner === null) return readFile(path).catch(nullIfAbsent);
  const reply = await control
    .request('read_file', { path, encoding: 'base64', max_bytes: MAX_BYTES })
    .catch(() => null);
  if (typeof reply?.contents !== 'string') return null;
  if (reply.truncated !== true) return Buffer.from(reply.contents, 'base64');
  throw new ActiveCliError('unsupported', `${path} is larger than the 10 MB that can be read through a spawner.`);
}

/** Where a CLI on this machine keeps its conversations. */
export function localProjectsFolder(options: SpawnOptions): string {
  const config = environmentOf(options).CLAUDE_CONFIG_DIR || join(homeOf(options), '.claude');
  return resolve(options.workingDirectory, config, 'projects');
}

/** Makes a path absolute as the CLI does: from a directory, by default the working one, and with `~` for the home. */
export type Locate = (path: string, directory?: string | null) => string;

export function locatorFor(options: SpawnOptions): Locate {
  const resolveThere = options.spawner === null ? resolve : posix.resolve;
  return (path, directory) =>
    resolveThere(
      directory ?? options.workingDirectory,
      path.replace(/^~(?=\/|$)/, () => homeOf(options)),
    );
}

function homeOf(options: SpawnOptions): string {
  const { HOME, USERPROFILE } = environmentOf(options);
  return (process.platform === 'win32' ? USERPROFILE : HOME) || homedir();
}

/** For `catch`: a file that is not there gives `null`, and any other failure stands. */
export function nullIfAbsent(error: NodeJS.ErrnoException): null {
  if (['ENOENT', 'ENOTDIR', 'ENAMETOOLONG'].includes(String(error.code))) return null;
  throw new ActiveCliError('request_failed', `A file could not be read: ${error.message}`, { cause: error });
}
