import { existsSync } from 'node:fs';
import { messageOf } from '@activecli/events/wire';
import { ActiveCliError, type ProcessExit } from '../errors.js';
import type { SpawnOptions } from '../options/spawn-options.js';
import type { Launch } from './launch.js';

const STDERR_CHARACTERS_IN_MESSAGE = 1000;

/** Node reports ENOENT for a missing directory and for a missing executable alike; this tells which it was. */
export function spawnFailed(cause: unknown, launch: Launch, options: SpawnOptions): ActiveCliError {
  const fail = (message: string): ActiveCliError => new ActiveCliError('spawn_failed', message, { cause });
  // Node attaches the arguments, which would reach any log that prints the cause.
  if (cause instanceof Error) Reflect.deleteProperty(cause, 'spawnargs');
  // With the slash, a file of that name does not count.
  if (options.spawner === null && !existsSync(`${options.workingDirectory}/`)) {
    return fail(`The working directory ${options.workingDirectory} does not exist. Create it, or choose another.`);
  }
  const { code, path } = Object(cause) as NodeJS.ErrnoException;
  const isOnFarSide = options.spawner?.remote !== undefined && path === launch.executable;
  if (code === 'ENOENT' && (options.spawner === null || isOnFarSide)) {
    const hint = launch.installHint ?? 'Install it, or give its full path.';
    return fail(`The executable "${launch.executable}" was not found${isOnFarSide ? ' on the far side' : ''}. ${hint}`);
  }
  return fail(`"${launch.executable}" could not be started: ${messageOf(cause)}`);
}

export function exited(agent: string, exit: ProcessExit, brokenPipe: string | null): ActiveCliError {
  const how = exit.signal === null ? `exited with code ${exit.exitCode}` : `was ended by ${exit.signal}`;
  const what = brokenPipe === null ? how : `closed its ${brokenPipe} while still running, and was stopped`;
  const stderr = exit.stderr.trim().slice(-STDERR_CHARACTERS_IN_MESSAGE);
  const next = stderr === '' ? 'It wrote nothing to stderr; the tap option shows what it sent.' : `It said: ${stderr}`;
  return new ActiveCliError('exited', `${agent} ${what}. ${next}`, exit);
}
