import { appendFile, readFile } from 'node:fs/promises';
import type { JsonObject } from '@activecli/events';
import { isObject } from '@activecli/events/wire';
import type { TranscriptFile } from '@activecli/session';

export const FORMAT_VERSION = 1;

/** What one writer of a conversation wrote: a header line, and then one line for each append. */
export interface Segment {
  /** For earlier segments, by number: how many of their appends count. `null` if the writer died before its header. */
  readonly sealed: Readonly<Record<string, number>> | null;
  readonly appends: readonly TranscriptFile[];
}

/** A last line that a crash cut short was never confirmed to its writer, and is left out. Other damage is an error. */
export async function readSegment(path: string): Promise<Segment> {
  const lines = linesOf(await readFile(path));
  const [header, ...appends] = lines.flatMap((line, index): JsonObject[] => {
    const entry = entryIn(line);
    if (entry === null && line.trim() !== '' && index < lines.length - 1) throw damaged(path, `line ${index + 1}`);
    return entry === null ? [] : [entry];
  });
  if (header === undefined) return { sealed: null, appends: [] };
  if (typeof header.version !== 'number' || !isObject(header.sealed)) throw damaged(path, 'its header');
  if (header.version !== FORMAT_VERSION) {
    throw new Error(
      `${path} has format ${header.version}, and this release reads ${FORMAT_VERSION}. Upgrade ActiveCli.`,
    );
  }
  if (!appends.every(isAppend)) throw damaged(path, 'an entry');
  return { sealed: header.sealed as Record<string, number>, appends };
}

/** Resolves once the line is on the disk. */
export function appendLine(path: string, entry: object): Promise<void> {
  return appendFile(path, `${JSON.stringify(entry)}\n`, { flush: true });
}

/** A segment can be longer than a string may be. */
function linesOf(bytes: Buffer): string[] {
  const lines: string[] = [];
  let start = 0;
  for (let end = bytes.indexOf(0x0a); end !== -1; end = bytes.indexOf(0x0a, start)) {
    lines.push(bytes.toString('utf8', start, end));
    start = end + 1;
  }
  return [...lines, bytes.toString('utf8', start)];
}

/** A store gives back all that it took, so the limit on a CLI's nesting does not hold here. */
function entryIn(line: string): JsonObject | null {
  try {
    const value: unknown = JSON.parse(line.trim());
    return isObject(value) ? value : null;
  } catch {
    return null;
  }
}

function isAppend(entry: JsonObject): entry is JsonObject & TranscriptFile {
  return typeof entry.name === 'string' && Array.isArray(entry.rows);
}

function damaged(path: string, place: string): Error {
  return new Error(`${path} is damaged in ${place}. Restore the file from a backup.`);
}
