import { LogReader } from '../../log/log.js';
import { LogError } from '../../log/log-error.js';
import type { SkippedLine } from '../../log/options.js';
import type { Reduced } from '../../log/source.js';
import { DigestReducer } from '../../summary/digest-reducer.js';
import { readChunksSync } from '../file-chunks.js';
import { openLogFile } from '../log-file.js';
import type { Progress } from '../progress.js';

/** The list of a file's damaged lines must not grow without limit. */
const MAX_SKIPPED_LINES = 1000;

/** The digest of a regular file in any form. Throws a `LogError` if it can't be read, or is badly damaged. */
export async function digestAnyLog(name: string, buffer: Buffer, progress: Progress): Promise<Reduced> {
  const skipped: SkippedLine[] = [];
  const onSkipped = (line: SkippedLine): void => {
    if (skipped.push(line) > MAX_SKIPPED_LINES) throw new LogError('unreadable', name, 'too many lines are damaged.');
  };
  const source = progress.track(openLogFile(name, readChunksSync(name, buffer)));
  let value: unknown;
  for await ([, value] of new LogReader(() => [source], { onSkipped }).reduceEach(() => new DigestReducer()));
  return { name, value, skipped };
}
