import { isAbsolute, resolve } from 'node:path';
import { isDatabase } from '../log/database-header.js';
import type { LogSource } from '../log/source.js';
import { realPathOf } from './folders.js';
import { linesInDatabase } from './opencode/database.js';
import { chunksOfLines, type Line } from './opencode/lines.js';
import { filesInStorage, isStorageFile, linesInStorage } from './opencode/storage.js';
import { unzstdOf } from './zstd.js';

/** The bytes of a file. */
export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** One conversation in a database, as `listSessions` names it. */
const CONVERSATION_PATH = /^(.+)#(ses_\w+)$/s;
const TEXT_NAME = /\.(jsonl?|ndjson|gz|zst)$/;

/** The path that names one conversation in a database. */
export function conversationPathOf(database: string, id: string): string {
  return `${database}#${id}`;
}

/** The files that a log is made of. The newest rows of a database are only in its journal. */
export function filesOfLog(name: string): string[] {
  if (name.endsWith('.jsonl') && isAbsolute(name)) return [name];
  const path = resolve(CONVERSATION_PATH.exec(name)?.[1] ?? name);
  if (isStorageFile(path)) return filesInStorage(path);
  return TEXT_NAME.test(path) ? [path] : [path, `${realPathOf(path)}-wal`];
}

/**
 * The log at a path. opencode stores records, and they are read as lines.
 *
 * @param bytes - The bytes of the file at the path, which are not asked for unless there is one.
 * @param readRecords - Gives the bytes for such lines, which it can ask for again.
 */
export function openLogFile(
  name: string,
  bytes: Chunks,
  readRecords: (lines: () => Iterable<Line>) => Chunks = (lines) => chunksOfLines(lines()),
): LogSource {
  async function* chunks(): AsyncIterable<Uint8Array> {
    const [, database, id = null] = CONVERSATION_PATH.exec(name) ?? [];
    if (name.endsWith('.json') && isStorageFile(resolve(name)))
      return yield* readRecords(() => linesInStorage(resolve(name)));
    let isText: boolean | undefined;
    for await (const chunk of database === undefined ? bytes : []) {
      isText ??= !isDatabase(chunk);
      if (!isText) break;
      yield chunk;
    }
    if (isText === false || database !== undefined) yield* readRecords(() => linesInDatabase(database ?? name, id));
  }
  return { name, chunks: chunks(), unzstd: unzstdOf(name) };
}
