import { mkdir, readdir, stat, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import {
  ActiveCliError,
  type ConversationStore,
  type ConversationWriter,
  type TranscriptFile,
} from '@activecli/session';
import { joinFiles } from './join-files.js';
import { appendLine, FORMAT_VERSION, readSegment } from './segment.js';

/**
 * A store in a folder, which is made if it is missing. Any number of processes that share the folder may use it.
 *
 * It takes no lock, so a writer that dies blocks nobody. Each writer creates the conversation's next numbered file, and
 * notes in it how far the earlier ones had got. Whatever is added to those afterwards is never read.
 *
 * @throws `invalid_option`
 */
export function fileStore(folder: string): ConversationStore {
  if (typeof folder !== 'string' || folder === '') {
    throw new ActiveCliError('invalid_option', 'fileStore needs the path of a folder.');
  }
  const root = resolve(folder);
  return {
    open: async (id) => openWriter(join(root, folderNameOf(id))),
    load: async (id) => loadFiles(join(root, folderNameOf(id))),
  };
}

async function openWriter(folder: string): Promise<ConversationWriter> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const number = await createNextSegment(folder);
  const sealed: Record<string, number> = {};
  for (let earlier = number - 1; earlier > 0; earlier--) {
    const segment = await readSegment(segmentPath(folder, earlier));
    sealed[earlier] = segment.appends.length;
    if (segment.sealed !== null) break;
  }
  const path = segmentPath(folder, number);
  await appendLine(path, { version: FORMAT_VERSION, sealed });

  const isCurrent = async (): Promise<boolean> => (await unlessMissing(stat(segmentPath(folder, number + 1)))) === null;
  return {
    isCurrent,
    append: async ({ name, rows }) => {
      if (!(await isCurrent())) return false;
      await appendLine(path, { name, rows });
      // A writer that had not appeared by now will count this line.
      return isCurrent();
    },
  };
}

async function createNextSegment(folder: string): Promise<number> {
  for (let number = (await countSegments(folder)) + 1; ; number++) {
    try {
      await writeFile(segmentPath(folder, number), '', { flag: 'wx', mode: 0o600 });
      return number;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
  }
}

/** Reads from the latest segment back, since the latest count of an earlier one is the one that holds. */
async function loadFiles(folder: string): Promise<TranscriptFile[]> {
  const counts: Record<string, number> = {};
  const segments: (readonly TranscriptFile[])[] = [];
  for (let number = await countSegments(folder); number > 0; number--) {
    const path = segmentPath(folder, number);
    const { sealed, appends } = await readSegment(path);
    if (appends.length < (counts[number] ?? 0)) throw new Error(`${path} has lost its end. Restore it from a backup.`);
    segments.push(appends.slice(0, counts[number]));
    for (const [earlier, count] of Object.entries(sealed ?? {})) counts[earlier] ??= count;
  }
  return joinFiles(segments.reverse().flat());
}

async function countSegments(folder: string): Promise<number> {
  const names = (await unlessMissing(readdir(folder))) ?? [];
  return names.reduce((highest, name) => Math.max(highest, Number(/^(\d+)\.jsonl$/.exec(name)?.[1] ?? 0)), 0);
}

function segmentPath(folder: string, number: number): string {
  return join(folder, `${number}.jsonl`);
}

/** Capitals are escaped too, since some file systems ignore case. */
function folderNameOf(id: string): string {
  return id.replace(/[^a-z0-9_-]/g, (unit) => `%${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

function unlessMissing<T>(reading: Promise<T>): Promise<T | null> {
  return reading.catch((error: NodeJS.ErrnoException) => (error.code === 'ENOENT' ? null : Promise.reject(error)));
}
