import { asObject, asObjects, type JsonObject } from '../../json.js';
import { findAbandoned } from './live-branch.js';
import { isSameModelCall } from './model-call.js';
import { Subagents } from './subagents.js';

/**
 * The conversation that transcript entries tell, in whatever order its files were read: the live branch, with each
 * subagent's entries after the reply that launched it. Each names that call in `parent_tool_use_id`, as in a stream.
 * The entries must hold no repeats.
 */
export function arrangeTranscript(entries: readonly JsonObject[]): JsonObject[] {
  const subagents = new Subagents();
  for (const entry of entries) subagents.learn(entry);
  const callIds = new Set(entries.flatMap(callIdsOf));
  const abandoned = findAbandoned(entries);
  const byParent = new Map<unknown, JsonObject[]>([[null, []]]);
  for (const entry of entries) {
    const parentId = subagents.agentOf(entry).origin.parentId ?? null;
    const key = callIds.has(parentId) && !callIdsOf(entry).includes(parentId) ? parentId : null;
    if (!byParent.has(key)) byParent.set(key, []);
    if (abandoned.has(entry)) continue;
    byParent.get(key)?.push(parentId === null ? entry : { ...entry, parent_tool_use_id: parentId });
  }
  const arranged: JsonObject[] = [];
  // The lists that are being copied, innermost last. Each is reversed, so that its next entry is at its end.
  const lists = [byParent.get(null)?.reverse() ?? []];
  let launched: unknown[] = [];
  for (let list = lists.at(-1); list !== undefined; list = lists.at(-1)) {
    const placed = list.pop();
    if (placed === undefined) {
      lists.pop();
      continue;
    }
    arranged.push(placed);
    launched = launched.concat(callIdsOf(placed).filter((id) => byParent.has(id)));
    const next = list.at(-1);
    if (launched.length === 0 || (next?.type === 'assistant' && isSameModelCall(placed, next))) continue;
    for (const id of launched.splice(0).reverse()) {
      lists.push(byParent.get(id)?.reverse() ?? []);
      byParent.delete(id);
    }
  }
  return arranged;
}

function callIdsOf(entry: JsonObject): unknown[] {
  const blocks = entry.type === 'assistant' ? asObjects(asObject(entry.message).content) : [];
  return blocks.flatMap(({ id }) => (typeof id === 'string' ? [id] : []));
}
