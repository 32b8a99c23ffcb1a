import { type Stats, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { type Log, type LogError, readLog } from '@activecli/events';
import { findLogFiles, readLogFile } from '@activecli/events/node';
import { UsageError } from '../../exit.js';
import type { Screen } from '../../terminal/screen.js';
import { type AgentChoice, filesOf, STANDARD_INPUT, warnOfSkipped } from '../sources.js';

/** The options of `log usage` that say what to read. */
export interface OpenOptions {
  readonly agent?: AgentChoice;
  readonly cache: boolean;
}

/** The logs that the arguments name, or else all that are stored, as one log that reports its progress and problems. */
export async function openLogs(sources: readonly string[], options: OpenOptions, screen: Screen): Promise<Log> {
  const onSkipped = warnOfSkipped(screen.err);
  if (sources.includes(STANDARD_INPUT)) {
    if (sources.length > 1) throw new UsageError('- reads standard input, and goes with no other log.');
    return readLog(process.stdin, { onSkipped, name: 'standard input' });
  }
  screen.setStatus('Finding logs');
  const files = (await findFiles(sources, options.agent)).map((path) => ({ path, ...sizeAndTimeOf(path) }));
  // Oldest first: where nothing else tells a copy from its original, the one that is read first is taken for it.
  if (sources.length === 0) files.sort((a, b) => a.mtimeMs - b.mtimeMs);
  const totalBytes = files.reduce((sum, { size }) => sum + size, 0);
  const onProgress = (bytesRead: number): void => {
    const [done, total] = [bytesRead, Math.max(bytesRead, totalBytes)].map((bytes) => Math.round(bytes / 1e6));
    screen.setStatus(`Reading logs: ${done} of ${total} MB`);
  };
  const onError = (error: LogError): void => screen.fail(error.message);
  return readLogFile(
    files.map(({ path }) => path),
    {
      onSkipped,
      onProgress,
      onError: files.length > 1 ? onError : undefined,
      cacheDirectory: options.cache ? cacheDirectory() : undefined,
    },
  );
}

async function findFiles(sources: readonly string[], agent: AgentChoice | undefined): Promise<string[]> {
  if (sources.length === 0) return findLogFiles({ agent });
  const files = (await Promise.all(sources.map((source) => filesOf(source, agent)))).flat();
  return [...new Map(files.map((file) => [resolve(file), file])).values()];
}

/** What is wrong with a file is reported when it is read. */
function sizeAndTimeOf(path: string): Pick<Stats, 'size' | 'mtimeMs'> {
  try {
    const { size, mtimeMs } = statSync(path);
    return { size, mtimeMs };
  } catch {
    return { size: 0, mtimeMs: 0 };
  }
}

function cacheDirectory(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  return join(XDG_CACHE_HOME || LOCALAPPDATA || join(homedir(), '.cache'), 'activecli', 'usage');
}
