import { stat } from 'node:fs/promises';
import type { Item } from '@activecli/events';
import { asStrings } from '@activecli/events/wire';
import { ActiveCliError, type RewindRequest, type RewindResult, type UnrestoredChange } from '@activecli/session';
import { locatorFor, nullIfAbsent, readCliFile } from '../controls/cli-files.js';
import type { RunningCli } from '../protocol/running-cli.js';
import type { EditHistory } from './edit-history.js';
import { keepingAside } from './keep-aside.js';
import { editedSince, untracked, untrackedWork } from './unrestored.js';

/** The prompt to go back to. */
export interface RewindTarget {
  readonly promptId: string;
  /** The prompt's item, and all that follow it. */
  readonly removed: readonly Item[];
  readonly edits: EditHistory;
}

/** Restores the files of the CLI's checkpoint, but for those that hold somebody else's edits. */
export async function rewindFiles(
  cli: RunningCli,
  target: RewindTarget,
  request: RewindRequest,
): Promise<RewindResult> {
  const changed = await changedFiles(cli, target.promptId);
  const kept = request.overwrite ? [] : await withForeignEdits(cli, changed ?? [], target.edits);
  const notRestored: UnrestoredChange[] = [
    ...kept.map(editedSince),
    ...untrackedWork(target.removed, changed !== null, locatorFor(cli.host.options)),
  ];
  const files = (changed ?? []).filter((path) => !kept.includes(path));
  if (files.length === 0) return { files, notRestored };
  if (kept.length > 0 && cli.host.options.spawner !== null) {
    const message = `${kept.join(', ')} may hold later edits, and with a spawner Claude Code restores all files or none. Pass overwrite: true, or files: false.`;
    throw new ActiveCliError('unsupported', message);
  }
  if (request.dryRun) return { files, notRestored };
  const restore = (): Promise<unknown> => cli.control.request('rewind_files', { user_message_id: target.promptId });
  await keepingAside(kept, () => Promise.race([restore(), cli.control.closed]));
  // The CLI passes over a link, and a file that it can't write, without naming it.
  const left = (await changedFiles(cli, target.promptId)) ?? [];
  return {
    files: files.filter((path) => !left.includes(path)),
    notRestored: [...notRestored, ...files.filter((path) => left.includes(path)).map(untracked)],
  };
}

/** The files that differ from a prompt's checkpoint; `null` if it has none, as a steered prompt has not. */
async function changedFiles({ control }: RunningCli, promptId: string): Promise<string[] | null> {
  const reply = await control.request('rewind_files', { user_message_id: promptId, dry_run: true });
  return reply.canRewind === true ? asStrings(reply.filesChanged) : null;
}

async function withForeignEdits(cli: RunningCli, paths: readonly string[], edits: EditHistory): Promise<string[]> {
  const isLocal = cli.host.options.spawner === null;
  const found: string[] = [];
  for (const path of paths) {
    const bytes = await readCliFile(cli, path);
    const changedAt = isLocal ? (await stat(path).catch(nullIfAbsent))?.ctimeMs : null;
    // Bringing back a deleted file loses nothing. Elsewhere, a file that can't be read may still be there.
    const isSafe = bytes === null ? isLocal : edits.holdsOnlyAgentEdits(path, bytes.toString(), changedAt ?? null);
    if (!isSafe) found.push(path);
  }
  return found;
}
