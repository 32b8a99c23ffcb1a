import type { JsonObject, Update } from '@activecli/events';
import { asObjects, asStrings, CodexDecoder } from '@activecli/events/wire';
import type { JsonRpc } from '@activecli/session/adapter';
import { listAll } from '../protocol/list-all.js';

/** A thread's stored turns, oldest first, with their items. Codex has none before the first prompt, or for a deleted subagent. */
export async function listTurns(rpc: JsonRpc, threadId: string): Promise<JsonObject[]> {
  try {
    return await listAll(rpc, 'thread/turns/list', { threadId, itemsView: 'full', sortDirection: 'asc' });
  } catch (error) {
    if (/not materialized|not loaded/.test(String(error))) return [];
    throw error;
  }
}

/** Stored turns as updates. They are given to the decoder as the messages that told of them live. */
export async function updatesOfTurns(rpc: JsonRpc, threadId: string, turns: readonly JsonObject[]): Promise<Update[]> {
  const decoder = new CodexDecoder();
  const updates: Update[] = [];
  const seen = new Set([threadId]);
  const replay = async (id: string, ownTurns: readonly JsonObject[]): Promise<void> => {
    const tell = (method: string, params: JsonObject): void => {
      updates.push(...decoder.decode({ method, params: { threadId: id, ...params } }));
    };
    for (const turn of ownTurns) {
      tell('turn/started', { turn: id === threadId ? { id: turn.id } : turn });
      for (const item of asObjects(turn.items)) {
        tell(item.status === 'inProgress' ? 'item/started' : 'item/completed', { turnId: turn.id, item });
        for (const subagent of asStrings(item.receiverThreadIds ?? [item.agentThreadId])) {
          if (seen.has(subagent)) continue;
          seen.add(subagent);
          await replay(subagent, await listTurns(rpc, subagent));
        }
      }
      if (turn.status !== 'inProgress') tell('turn/completed', { turn });
    }
  };
  await replay(threadId, turns);
  // What is stored doesn't say whether a task is still running.
  return updates.filter(({ type }) => type !== 'task');
}
