import type { JsonObject, Update } from '@activecli/events';
import { CodexDecoder, readSeededItem } from '@activecli/events/codex';
import { asObjects, asString, asStrings } from '@activecli/events/wire';
import type { JsonRpc } from '@activecli/session/adapter';
import { listAll } from '../protocol/list-all.js';
import type { Thread } from '../protocol/thread.js';
import { mayHideStoppedCalls, type RowReader, stoppedCallsIn, updatesOfRollouts } from './logged-history.js';

/** A thread's stored turns, oldest first, with their items. Codex has none before the first prompt, or for a deleted subagent. */
export async function listTurns(rpc: JsonRpc, threadId: string): Promise<JsonObject[]> {
  try {
    return await listAll(rpc, 'thread/turns/list', { threadId, itemsView: 'full', sortDirection: 'asc' });
  } catch (error) {
    if (/not materialized|not loaded/.test(String(error))) return [];
    throw error;
  }
}

/** The whole conversation. Codex lists no commands for a thread that an older release began, so its rollout is read. */
export async function readHistory(rpc: JsonRpc, thread: Thread): Promise<Update[]> {
  const readRows: RowReader = (id) => thread.rowsOf(id);
  if (thread.isLegacy) return updatesOfRollouts(thread.id, readRows);
  // What a conversation was seeded with is in no turn.
  const seeded = (await readRows(thread.id)).flatMap((row) => readSeededItem(row) ?? []);
  return [...seeded, ...(await updatesOfTurns(rpc, thread.id, await listTurns(rpc, thread.id), readRows))];
}

/**
 * Stored turns as updates. They are given to the decoder as the messages that told of them live.
 * @param readRows - With it, calls that were cut short are shown so. Only the rollout tells which they are.
 */
export async function updatesOfTurns(
  rpc: JsonRpc,
  threadId: string,
  turns: readonly JsonObject[],
  readRows?: RowReader,
): Promise<Update[]> {
  const decoder = new CodexDecoder();
  const updates: Update[] = [];
  const seen = new Set([threadId]);
  const replay = async (id: string, ownTurns: readonly JsonObject[], parentId: string | null): Promise<void> => {
    const tell = (method: string, params: JsonObject): void => {
      updates.push(...decoder.decode({ method, params: { threadId: id, ...params } }));
    };
    const stoppedCalls = stoppedCallsIn(readRows && mayHideStoppedCalls(ownTurns) ? await readRows(id) : []);
    for (const turn of ownTurns) {
      const stopped = new Map(turn.status === 'inProgress' ? [] : stoppedCalls.get(turn.id));
      tell('turn/started', { turn: id === threadId ? { id: turn.id } : turn });
      for (const listed of asObjects(turn.items)) {
        const item = stopped.delete(listed.id) ? { ...listed, status: 'interrupted', exitCode: null } : listed;
        tell(item.status === 'inProgress' ? 'item/started' : 'item/completed', { turnId: turn.id, item });
        for (const subagent of asStrings(item.receiverThreadIds ?? [item.agentThreadId])) {
          if (seen.has(subagent)) continue;
          seen.add(subagent);
          await replay(subagent, await listTurns(rpc, subagent), asString(item.id));
        }
      }
      for (const call of stopped.values()) updates.push(parentId === null ? call : { ...call, parentId });
      if (turn.status !== 'inProgress') tell('turn/completed', { turn });
    }
  };
  await replay(threadId, turns, null);
  // What is stored doesn't say whether a task is still running.
  return updates.filter(({ type }) => type !== 'task');
}
