import type { Item } from '@activecli/events';
import { asStrings } from '@activecli/events/wire';
import { ActiveCliError, type RewindResult, type UnrestoredChange } from '@activecli/session';
import type { RewindRequest } from '@activecli/session/adapter';
import { readCliFile } from '../controls/cli-files.js';
import type { RunningCli } from '../protocol/running-cli.js';
import { digestOf, type EditHistory } from './edit-history.js';
import { keepingAside } from './keep-aside.js';
import { type Restore, restoreByHost } from './mid-turn.js';
import { editedSince, untracked } from './unrestored.js';

/** The prompt to go back to. */
export interface RewindTarget {
  readonly promptId: string;
  /** The prompt's item, and all that follow it. */
  readonly removed: readonly Item[];
  readonly edits: EditHistory;
  /** What those items did that no checkpoint covers. */
  readonly untracked: readonly UnrestoredChange[];
}

/** A checkpoint of the CLI's, and the files that differ from it. */
interface Checkpoint {
  readonly promptId: string;
  readonly changed: readonly string[];
}

/** What each process last restored each file to, so that a rewind to a later prompt can redo the edits. */
const restoredBy = new WeakMap<RunningCli, Map<string, { readonly position: number; readonly digest: string }>>();

/** Undoes the agent's edits since a prompt, but in files that hold somebody else's too. */
export async function rewindFiles(
  cli: RunningCli,
  target: RewindTarget,
  request: RewindRequest,
): Promise<RewindResult> {
  const { edits } = target;
  const isLocal = cli.host.options.spawner === null;
  const checkpoint = await findCheckpoint(cli, target);
  const changed = checkpoint?.changed ?? [];
  const [position, checkpointAt] = [edits.positionOf(target.promptId), edits.positionOf(checkpoint?.promptId)];
  const uncovered = edits.editedBetween(position, checkpointAt);

  const kept: string[] = [];
  const byHost = new Map<string, Restore>();
  for (const path of new Set([...changed, ...uncovered])) {
    const restore = isLocal && uncovered.includes(path) ? await restoreByHost(edits, path, position) : null;
    if (restore === null && !changed.includes(path)) continue;
    const isSafe = request.overwrite || (await losesNothing(cli, edits, path, restore ? position : checkpointAt));
    if (!isSafe) kept.push(path);
    else if (restore !== null) byHost.set(path, restore);
  }
  const byCli = changed.filter((path) => !kept.includes(path));
  if (byCli.length > 0 && kept.length > 0 && !isLocal) {
    const message = `${kept.join(', ')} may hold later edits, and with a spawner Claude Code restores all files or none. Pass overwrite: true, or files: false.`;
    throw new ActiveCliError('unsupported', message);
  }

  const failed = new Set(uncovered.filter((path) => !kept.includes(path) && !byHost.has(path)));
  if (!request.dryRun) {
    const left = checkpoint === null || byCli.length === 0 ? [] : await restoreByCli(cli, checkpoint, kept);
    for (const path of byCli) if (left.includes(path) && !byHost.has(path)) failed.add(path);
    for (const [path, restore] of byHost) if (!(await restore())) failed.add(path);
  }
  const files = [...new Set([...byCli, ...byHost.keys()])].filter((path) => !failed.has(path));
  if (!request.dryRun && !request.conversation) await rememberRestored(cli, files, position);
  return { files, notRestored: [...kept.map(editedSince), ...[...failed].map(untracked)] };
}

/** A steered prompt and a slash command have no checkpoint. Then one with no edit in between serves, or else the next. */
async function findCheckpoint(cli: RunningCli, { promptId, edits }: RewindTarget): Promise<Checkpoint | null> {
  const position = edits.positionOf(promptId);
  const later = edits.checkpoints.filter((id) => edits.positionOf(id) > position);
  const earlier = edits.checkpoints.findLast((id) => edits.positionOf(id) < position);
  const isEarlierBetter =
    earlier !== undefined &&
    edits.editedBetween(edits.positionOf(earlier), position).length === 0 &&
    edits.editedBetween(position, edits.positionOf(later[0])).length > 0;
  for (const id of [promptId, ...(isEarlierBetter ? [earlier] : []), ...later]) {
    const changed = await changedFiles(cli, id);
    if (changed !== null) return { promptId: id, changed };
  }
  return null;
}

/** The files that differ from a prompt's checkpoint; `null` if it has none. */
async function changedFiles({ control }: RunningCli, promptId: string): Promise<string[] | null> {
  const reply = await control.request('rewind_files', { user_message_id: promptId, dry_run: true });
  return reply.canRewind === true ? asStrings(reply.filesChanged) : null;
}

/** @returns The files that still differ. The CLI passes over a link, and a file that it can't write, without naming it. */
async function restoreByCli(cli: RunningCli, checkpoint: Checkpoint, kept: readonly string[]): Promise<string[]> {
  const { promptId, changed } = checkpoint;
  await keepingAside(
    kept.filter((path) => changed.includes(path)),
    () => Promise.race([cli.control.request('rewind_files', { user_message_id: promptId }), cli.control.closed]),
  );
  return (await changedFiles(cli, promptId)) ?? [];
}

async function losesNothing(cli: RunningCli, edits: EditHistory, path: string, position: number): Promise<boolean> {
  const present = await readCliFile(cli, path);
  // Bringing back a deleted file loses nothing. Elsewhere, a file that can't be read may still be there.
  if (present === null) return cli.host.options.spawner === null;
  const restored = restoredBy.get(cli)?.get(path);
  if (restored !== undefined && restored.position <= position && restored.digest === digestOf(present)) return true;
  return edits.holdsOnlyAgentEdits(path, position, present);
}

async function rememberRestored(cli: RunningCli, paths: readonly string[], position: number): Promise<void> {
  const restored = restoredBy.get(cli) ?? new Map();
  restoredBy.set(cli, restored);
  for (const path of paths) {
    // A file that can't be read back is merely not redone.
    const content = await readCliFile(cli, path).catch(() => null);
    if (content !== null) restored.set(path, { position, digest: digestOf(content) });
  }
}
