import type { JsonObject, Update } from '@activecli/events';
import { CodexDecoder, readSeededItem } from '@activecli/events/codex';
import { asObjects, asString, asStrings } from '@activecli/events/wire';
import type { JsonRpc } from '@activecli/session/adapter';
import { listAll } from '../protocol/list-all.js';
import type { Thread } from '../protocol/thread.js';
import { has } from '../versions.js';
import { type HiddenCalls, hiddenCallsIn, mayHideStoppedCalls, updatesOfRollouts } from './logged-history.js';

type HiddenCallFinder = (threadId: string, turns: readonly JsonObject[]) => Promise<HiddenCalls>;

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
  if (thread.isLegacy) return updatesOfRollouts(thread.id, (id) => thread.rowsOf(id));
  const turns = await listTurns(rpc, thread.id);
  const rows = await thread.rowsOf(thread.id);
  const listsDenials = has(thread.handshake.version, 'listsDenials');
  const findHidden: HiddenCallFinder = async (id, own) => {
    if (listsDenials && !mayHideStoppedCalls(own)) return hiddenCallsIn([]);
    return hiddenCallsIn(id === thread.id ? rows : await thread.rowsOf(id));
  };
  // What a conversation was seeded with is in no turn.
  const seeded = rows.flatMap((row) => readSeededItem(row) ?? []);
  return [...seeded, ...(await updatesOfTurns(rpc, thread.id, turns, findHidden))];
}

/**
 * Stored turns as updates. They are given to the decoder as the messages that told of them live.
 * @param findHidden - With it, calls that were cut short or denied are shown so. Only the rollout tells of them all.
 */
export async function updatesOfTurns(
  rpc: JsonRpc,
  threadId: string,
  turns: readonly JsonObject[],
  findHidden: HiddenCallFinder = async () => hiddenCallsIn([]),
): Promise<Update[]> {
  const decoder = new CodexDecoder();
  const updates: Update[] = [];
  const seen = new Set([threadId]);
  const replay = async (id: string, ownTurns: readonly JsonObject[], parentId: string | null): Promise<void> => {
    const tell = (method: string, params: JsonObject): void => {
      updates.push(...decoder.decode({ method, params: { threadId: id, ...params } }));
    };
    const { byTurn, places } = await findHidden(id, ownTurns);
    for (const turn of ownTurns) {
      const hidden = new Map(turn.status === 'inProgress' ? [] : byTurn.get(turn.id));
      const items = asObjects(turn.items);
      const unlisted = [...hidden.values()].filter((call) => !items.some((item) => item.id === call.id));
      const tellUnlisted = (before: number): void => {
        while (unlisted[0] !== undefined && (places.get(unlisted[0].id) ?? 0) < before) {
          updates.push(...unlisted.splice(0, 1).map((call) => (parentId === null ? call : { ...call, parentId })));
        }
      };
      tell('turn/started', { turn: id === threadId ? { id: turn.id } : turn });
      for (const listed of items) {
        tellUnlisted(places.get(listed.id) ?? 0);
        const isStopped = hidden.get(listed.id)?.status === 'interrupted';
        const item = isStopped ? { ...listed, status: 'interrupted', exitCode: null } : listed;
        tell(item.status === 'inProgress' ? 'item/started' : 'item/completed', { turnId: turn.id, item });
        for (const subagent of asStrings(item.receiverThreadIds ?? [item.agentThreadId])) {
          if (seen.has(subagent)) continue;
          seen.add(subagent);
          await replay(subagent, await listTurns(rpc, subagent), asString(item.id));
        }
      }
      tellUnlisted(Infinity);
      if (turn.status !== 'inProgress') tell('turn/completed', { turn });
    }
  };
  await replay(threadId, turns, null);
  // What is stored doesn't say whether a task is still running.
  return updates.filter(({ type }) => type !== 'task');
}
