import { type FileHandle, stat } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import { checkOptions, type OptionRules, optionRules } from '../check-options.js';
import { type Log, LogReader } from '../log/log.js';
import { LOG_RULES, type LogOptions } from '../log/options.js';
import type { LogSource } from '../log/source.js';
import { hashId } from '../summary/ids.js';
import { readChunks } from './file-chunks.js';
import { stampOf } from './file-stamp.js';
import { filesOfLog, openLogFile } from './log-file.js';
import { chunksOfLines, type Line } from './opencode/lines.js';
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
 * A file that is truncated or replaced is read again from its start. A record of opencode's comes again when it changes.
 */
export function followLogFile(path: string | URL, options: FollowLogFileOptions = {}): Log {
  checkOptions('followLogFile', options, RULES);
  const name = toPath(path);
  const { signal } = options;

  function pause(): Promise<boolean> {
    return setTimeout(POLL_MS, true, { signal }).catch(() => false);
  }

  async function waitForMore(file: FileHandle, bytesRead: number): Promise<boolean> {
    if (!(await pause())) return false;
    const [opened, named] = await Promise.all([file.stat(), stat(name).catch(() => null)]);
    if (!opened.isFile() || opened.size > bytesRead) return true;
    return opened.size === bytesRead && (named === null || named.ino === opened.ino);
  }

  /** Records change in place, so all are read after each write, and those that differ are given. */
  async function* followRecords(readLines: () => Iterable<Line>): AsyncIterable<Uint8Array> {
    const hashes = new Map<string, number>();
    let settled: string | undefined;
    do {
      const stamp = stampOf(filesOfLog(name));
      if (stamp === null || stamp.text !== settled) yield* chunksOfLines(changedLines(readLines(), hashes));
      settled = stamp?.isSettled ? stamp.text : undefined;
    } while (await pause());
  }

  function* openAgainAndAgain(): Iterable<LogSource> {
    while (!signal?.aborted) yield openLogFile(name, readChunks(name, { waitForMore }), followRecords);
  }

  return new LogReader(openAgainAndAgain, options, true);
}

function* changedLines(lines: Iterable<Line>, hashes: Map<string, number>): Iterable<Line> {
  for (const line of lines) {
    const hash = hashId(line.text);
    if (hashes.get(line.id) !== hash) yield line;
    hashes.set(line.id, hash);
  }
}
