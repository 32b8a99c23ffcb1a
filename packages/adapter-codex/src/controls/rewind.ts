import type { JsonObject, Update } from '@activecli/events';
import { asObjects } from '@activecli/events/wire';
import { ActiveCliError, type RewindResult, type UnrestoredChange } from '@activecli/session';
import type { JsonRpc, RewindRequest } from '@activecli/session/adapter';
import type { Conversation } from '../protocol/conversation.js';
import { listTurns, updatesOfTurns } from './history.js';

/** Why a thread that an older Codex began has no `rewind`. */
export function legacyRewindError(): ActiveCliError {
  const message = "An older Codex began this conversation, and Codex can't rewind those. Start a new one to rewind in.";
  return new ActiveCliError('unsupported', message);
}

/** Cuts the conversation before a prompt. Codex keeps no earlier copy of any file, so every change stays. */
export async function rewind(
  rpc: JsonRpc,
  { thread, work, context, instructions }: Conversation,
  promptId: string,
  { conversation, dryRun }: RewindRequest,
): Promise<RewindResult> {
  const turns = await listTurns(rpc, thread.id);
  // A turn that is interrupted as it starts is stored without its prompt.
  const removed = turnsFrom(turns, promptId, (turn) => promptIdsOf(turn)[0] ?? work.promptIdOf(turn.id));
  const promptIds = removed.flatMap(promptIdsOf);
  // Codex stores a command only once it has ended.
  const running = work.tasks.filter((task) => task.kind === 'command' && promptIds.includes(task.promptId));
  const changes = [
    ...(await updatesOfTurns(rpc, thread.id, removed)).flatMap(changesOf),
    ...running.map(({ description }) => changeBy(description)),
  ];
  if (conversation && !dryRun) {
    // Codex loads the thread afresh, which ends the commands of every prompt.
    await Promise.all(work.tasks.map(({ id }) => work.endTask(id)));
    await thread.request('thread/revert', { beforeTurnId: removed[0]?.id });
    context.reset();
    instructions.reset();
    await thread.save();
  }
  return { files: [], notRestored: [...new Map(changes.map((change) => [change.description, change])).values()] };
}

/** Codex cuts a conversation only between turns. */
function turnsFrom(
  turns: readonly JsonObject[],
  promptId: string,
  beganBy: (turn: JsonObject) => unknown,
): JsonObject[] {
  const index = turns.findIndex((turn) => beganBy(turn) === promptId);
  if (index !== -1) return turns.slice(index);
  if (turns.flatMap(promptIdsOf).includes(promptId)) {
    const message = "Codex can't rewind to a prompt that joined a running turn. Rewind to the one that began the turn.";
    throw new ActiveCliError('unsupported', message);
  }
  throw new ActiveCliError('invalid_option', `The conversation has no prompt "${promptId}".`);
}

function promptIdsOf({ items }: JsonObject): unknown[] {
  return asObjects(items).flatMap(({ type, id, clientId }) => (type === 'userMessage' ? [clientId ?? id] : []));
}

function changesOf(update: Update): UnrestoredChange[] {
  if (update.type !== 'tool_call' || update.status === 'denied') return [];
  const { detail } = update;
  if (detail?.type === 'command') return [changeBy(detail.command)];
  const files = detail?.type === 'edit' ? detail.files : [];
  const paths = files.flatMap(({ path, movedTo }) => (movedTo === undefined ? [path] : [path, movedTo]));
  return paths.map((path) => ({ reason: 'untracked', path, description: `Codex has no earlier copy of ${path}.` }));
}

function changeBy(command: string): UnrestoredChange {
  return { reason: 'command', path: null, description: `Whatever this command changed stays: ${command}` };
}
