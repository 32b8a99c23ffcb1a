import { type FileHandle, stat } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import { checkOptions, type OptionRules, optionRules } from '../check-options.js';
import { type Log, LogReader } from '../log/log.js';
import { LOG_RULES, type LogOptions } from '../log/options.js';
import type { LogSource } from '../log/source.js';
import { readChunks } from './file-chunks.js';
import { toPath } from './read-log-file.js';

/** How to follow a log file. */
export interface FollowLogFileOptions extends LogOptions {
  /** Ends the iteration, without an error. */
  readonly signal?: AbortSignal;
}

const RULES: OptionRules<FollowLogFileOptions> = { ...LOG_RULES, signal: optionRules.signal };

// Polled, since change notifications do not cross network and container mounts.
const POLL_MS = 100;

/**
 * Reads a log file, and then each line that is added, until the signal aborts or the loop is left.
 * A file that is truncated or replaced is read again from its start.
 */
export function followLogFile(path: string | URL, options: FollowLogFileOptions = {}): Log {
  checkOptions('followLogFile', options, RULES);
  const name = toPath(path);
  const { signal } = options;

  async function waitForMore(file: FileHandle, bytesRead: number): Promise<boolean> {
    await setTimeout(POLL_MS, undefined, { signal }).catch(() => {});
    if (signal?.aborted) return false;
    const [opened, named] = await Promise.all([file.stat(), stat(name).catch(() => null)]);
    if (!opened.isFile() || opened.size > bytesRead) return true;
    return opened.size === bytesRead && (named === null || named.ino === opened.ino);
  }

  function* openAgainAndAgain(): Iterable<LogSource> {
    while (!signal?.aborted) yield { name, chunks: readChunks(name, { waitForMore }) };
  }

  return new LogReader(openAgainAndAgain, options, true);
}
