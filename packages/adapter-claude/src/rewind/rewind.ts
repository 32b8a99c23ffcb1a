import { setTimeout } from 'node:timers/promises';
import { ConversationView, type Item } from '@activecli/events';
import { COMPACTION_ID_PREFIX } from '@activecli/events/claude';
import { ActiveCliError, type RewindResult } from '@activecli/session';
import type { RewindRequest } from '@activecli/session/adapter';
import { locatorFor } from '../controls/cli-files.js';
import { readRows, toHistory } from '../controls/history.js';
import type { Transcript } from '../controls/transcript.js';
import type { RunningCli } from '../protocol/running-cli.js';
import { copyReader } from './checkpoint-copies.js';
import { EditHistory } from './edit-history.js';
import type { RemovedTasks } from './removed-tasks.js';
import { type RewindTarget, rewindFiles } from './rewind-files.js';
import { callsThatNeverRan, untrackedWork } from './unrestored.js';

/** The CLI refuses for as long as it has a task's notice queued, or is ending the turn for one. */
const BUSY = /commands.queued|turn.running/;
const BUSY_TRIES = 200;
const BUSY_WAIT_MS = 25;

/** Goes back to before a prompt. The files go first, so that a rewind that a crash cuts short can be repeated. */
export async function rewind(
  cli: RunningCli,
  transcript: Transcript,
  tasks: RemovedTasks,
  promptId: string,
  request: RewindRequest,
): Promise<RewindResult> {
  const target = await findTarget(cli, transcript, promptId);
  if (request.conversation) checkCanCut(cli, target.removed);
  const cutsConversation = request.conversation && !request.dryRun;
  if (cutsConversation) await tasks.stopThoseOf(target.removed);
  const result = request.files ? await rewindFiles(cli, target, request) : null;
  if (cutsConversation) await cutConversation(cli, transcript, target);
  if (result === null) return { files: [], notRestored: [] };
  return { files: result.files, notRestored: [...result.notRestored, ...target.untracked] };
}

/** A cut that is bound to fail is refused before any file changes. */
function checkCanCut({ version }: RunningCli, removed: readonly Item[]): void {
  if (removed.some((item) => item.type === 'notice' && item.kind === 'compaction')) {
    const message =
      "Claude Code can't rewind a conversation to before a compaction. Pass files: true for the files alone.";
    throw new ActiveCliError('unsupported', message);
  }
  const [prompt] = removed;
  if (prompt?.type === 'prompt' && prompt.isSteered && !version.has('rewindToSteered')) {
    throw version.lacks('rewindToSteered', 'Rewinding the conversation to a steered prompt');
  }
}

async function findTarget(cli: RunningCli, transcript: Transcript, givenId: string): Promise<RewindTarget> {
  const files = await transcript.read();
  const rows = await readRows(files);
  const view = new ConversationView();
  for (const update of toHistory(rows)) view.apply(update);
  const index = view.items.findIndex(({ id, type }) => id.toLowerCase() === givenId.toLowerCase() && type === 'prompt');
  const promptId = view.items[index]?.id;
  if (promptId === undefined)
    throw new ActiveCliError('invalid_option', `The conversation has no prompt with the id "${givenId}".`);
  const entries = rows.map(({ raw }) => raw);
  const ownRows = entries.filter((row) => row.isSidechain !== true);
  const removed = view.items.slice(index);
  const locate = locatorFor(cli.host.options);
  return {
    promptId,
    removed,
    edits: new EditHistory(ownRows, locate, copyReader(cli, files[0]?.path ?? '')),
    untracked: untrackedWork(removed, callsThatNeverRan(entries), locate),
  };
}

async function cutConversation(
  cli: RunningCli,
  transcript: Transcript,
  { promptId, removed }: RewindTarget,
): Promise<void> {
  // To the CLI, a compaction that did not finish is a prompt too.
  const latest = removed.findLast(
    ({ type, id }) => type === 'prompt' || (type === 'notice' && id.startsWith(COMPACTION_ID_PREFIX)),
  )?.id;
  const fields = { target_message_uuid: promptId, last_seen_user_message_uuid: latest, interrupt_if_running: true };
  for (let tries = 1; ; tries++) {
    // A refusal comes as a success.
    const { rewound, error } = await cli.control.request('rewind_conversation', fields);
    if (rewound === true) break;
    if (!BUSY.test(String(error)) || tries === BUSY_TRIES) {
      throw new ActiveCliError('request_failed', `Claude Code did not rewind the conversation: ${error}`);
    }
    await setTimeout(BUSY_WAIT_MS);
  }
  await transcript.awaitRewind();
}
