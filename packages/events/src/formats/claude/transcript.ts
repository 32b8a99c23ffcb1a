import { asObject, asObjects, type JsonObject } from '../../json.js';
import { findAbandoned } from './live-branch.js';
import { isSameModelCall } from './model-call.js';
import { Subagents } from './subagents.js';

/** An entry of a conversation, with the tool call that launched its subagent if the log holds that. */
export interface PlacedEntry {
  readonly entry: JsonObject;
  readonly parentId: string | null;
}

/**
 * The conversation that transcript entries tell, in whatever order its files were read: the live branch, with each
 * subagent's entries after the reply that launched it. The entries must hold no repeats.
 */
export function arrangeTranscript(entries: readonly JsonObject[]): PlacedEntry[] {
  const subagents = new Subagents();
  for (const entry of entries) subagents.learn(entry);
  const callIds = new Set(entries.flatMap(callIdsOf));
  const abandoned = findAbandoned(entries);
  const byParent = new Map<unknown, PlacedEntry[]>([[null, []]]);
  for (const entry of entries) {
    const parentId = subagents.agentOf(entry).origin.parentId ?? null;
    const key = callIds.has(parentId) && !callIdsOf(entry).includes(parentId) ? parentId : null;
    if (!byParent.has(key)) byParent.set(key, []);
    if (!abandoned.has(entry)) byParent.get(key)?.push({ entry, parentId });
  }
  const arranged: PlacedEntry[] = [];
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
    launched = launched.concat(callIdsOf(placed.entry).filter((id) => byParent.has(id)));
    const next = list.at(-1)?.entry;
    if (launched.length === 0 || (next?.type === 'assistant' && isSameModelCall(placed.entry, next))) continue;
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
