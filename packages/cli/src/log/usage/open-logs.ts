import { type Stats, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Log, type LogError, type LogOptions, readLog } from '@activecli/events';
import { findLogFiles, readLogFile } from '@activecli/events/node';
import { cachePathOf } from '../../cache-folder.js';
import { UsageError } from '../../exit.js';
import type { Screen } from '../../terminal/screen.js';
import type { AdapterLogs } from '../adapter-logs.js';
import { type AgentChoice, fileOfAdapter, filesOf, logsAt, STANDARD_INPUT } from '../sources.js';

/** The options that say what to read. */
export interface OpenOptions {
  readonly agent?: AgentChoice;
  readonly cache: boolean;
}

/** The logs that the arguments name, or else all that are stored, as one log that reports its progress and problems. */
export async function openLogs(
  sources: readonly string[],
  options: OpenOptions,
  own: AdapterLogs | null,
  screen: Screen,
  onSkipped: LogOptions['onSkipped'],
): Promise<Log> {
  if (sources.includes(STANDARD_INPUT)) {
    if (sources.length > 1) throw new UsageError('- reads standard input, and goes with no other log.');
    return readLog(process.stdin, { onSkipped, name: 'standard input' });
  }
  screen.setStatus('Finding logs');
  const files = (await findFiles(sources, options.agent, own)).map((path) => ({ path, ...sizeAndTimeOf(path) }));
  // Oldest first: where nothing else tells a copy from its original, the one that is read first is taken for it.
  if (sources.length === 0) files.sort((a, b) => a.mtimeMs - b.mtimeMs);
  const totalBytes = files.reduce((sum, { size }) => sum + size, 0);
  const onProgress = (bytesRead: number): void => {
    const [done, total] = [bytesRead, Math.max(bytesRead, totalBytes)].map((bytes) => Math.round(bytes / 1e6));
    screen.setStatus(`Reading logs: ${done} of ${total} MB`);
  };
  const onError = (error: LogError): void => {
    if (error.neededNode !== null) screen.warn(`${error.message} It is left out.`);
    else if (files.length > 1 || sources.length === 0) screen.fail(error.message);
    // One file that was named, and can't be read, leaves nothing to print.
    else throw error;
  };
  return readLogFile(
    files.map(({ path }) => path),
    {
      onSkipped,
      onProgress,
      onError,
      cacheDirectory: options.cache ? cachePathOf('usage') : undefined,
    },
  );
}

async function findFiles(
  sources: readonly string[],
  agent: AgentChoice | undefined,
  own: AdapterLogs | null,
): Promise<string[]> {
  if (sources.length === 0) {
    if (own !== null) return (await own.files()).map(({ path }) => path);
    // A folder that can't be read goes with the files, so that it is reported as they are and the total is a lower bound.
    const closed: string[] = [];
    return [...(await findLogFiles({ agent, onError: ({ file }) => void closed.push(file) })), ...closed];
  }
  const named = async (source: string): Promise<string[]> =>
    own === null ? filesOf(source, agent) : logsAt(await fileOfAdapter(source, own));
  const files = (await Promise.all(sources.map(named))).flat();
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
