import { mkdir, readdir, realpath, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { ActiveCliError, type SpawnOptions, type TranscriptFile } from '@activecli/session';
import { folderNameOf, localProjectsFolder } from '../controls/cli-files.js';
import { type DiskFile, restoreThroughSpawner } from './restore-through-spawner.js';

/** Writes a stored conversation where the CLI looks first, and removes every other copy that it could find instead. */
export async function restore(files: readonly TranscriptFile[], options: SpawnOptions): Promise<void> {
  const { sessionId, spawner } = options;
  if (files.length === 0 || sessionId === null) return;
  if (!/^[\w-]+$/.test(sessionId))
    throw new ActiveCliError('invalid_option', `"${sessionId}" is no id of Claude Code's.`);
  const onDisk = files.flatMap((file) => toDiskFiles(sessionId, file));
  try {
    await (spawner === null
      ? restoreHere(sessionId, onDisk, options)
      : restoreThroughSpawner(spawner, sessionId, onDisk, options));
  } catch (cause) {
    const message = `Conversation ${sessionId} could not be written where Claude Code runs: ${(cause as Error).message}`;
    throw new ActiveCliError('store_failed', message, { cause });
  }
}

/** The CLI mirrors a subagent's `.meta.json` as rows of its transcript, of which the last one counts. */
function toDiskFiles(sessionId: string, { name, rows }: TranscriptFile): DiskFile[] {
  const stem = name === '' ? sessionId : `${sessionId}/${name}`;
  const lines = rows.filter(({ type }) => type !== 'agent_metadata').map((row) => `${JSON.stringify(row)}\n`);
  const metadata = rows.findLast(({ type }) => type === 'agent_metadata');
  const transcript = { path: `${stem}.jsonl`, text: lines.join('') };
  if (metadata === undefined) return [transcript];
  return [transcript, { path: `${stem}.meta.json`, text: JSON.stringify({ ...metadata, type: undefined }) }];
}

async function restoreHere(sessionId: string, files: readonly DiskFile[], options: SpawnOptions): Promise<void> {
  const projects = localProjectsFolder(options);
  const folder = folderNameOf(await realpath(options.workingDirectory));
  for (const { path, text } of files) {
    const target = join(projects, folder, path);
    await mkdir(dirname(target), { recursive: true, mode: 0o700 });
    await writeFile(`${target}.new`, text, { mode: 0o600 });
    await rename(`${target}.new`, target);
  }
  for (const other of await readdir(projects, { withFileTypes: true })) {
    if (other.isDirectory() && other.name !== folder)
      await rm(join(projects, other.name, `${sessionId}.jsonl`), { force: true });
  }
}
