import { ConversationView, readLog, readUpdates } from '../src/index.js';
import { assistant, jsonl, user } from './support.js';

export function viewOf(updates) {
  const view = new ConversationView();
  for (const update of updates) view.apply(update);
  return view;
}

export async function updatesOf(entries, options = {}) {
  const updates = [];
  for await (const update of readUpdates(readLog(jsonl(entries)), options)) updates.push(update);
  return updates;
}

export const itemsOf = async (entries, options = {}) => viewOf(await updatesOf(entries, options)).items;

/** Each item in a few words, indented if it is a subagent's. */
export const outline = (items) =>
  items.map(({ parentId, type, text, name, status }) => {
    const words = type === 'tool_call' ? `${name} ${status}` : `${type} ${text ?? status}`;
    return parentId === null ? words : `${parentId}: ${words}`;
  });

/** A row of a transcript. */
export const link = (uuid, parentUuid, entry) => ({ uuid, parentUuid, sessionId: 's', ...entry });

export const says = (uuid, parentUuid, block, id = `msg_of_the_row_${uuid}`) =>
  link(uuid, parentUuid, assistant({ id, model: 'm', content: [block] }));

export const asks = (uuid, parentUuid, content) => link(uuid, parentUuid, user(content));

export const streamed = (event, fields = {}) => ({ type: 'stream_event', event, ...fields });

export const delta = (index, fields) => streamed({ type: 'content_block_delta', index, delta: fields });

/** Numbers in [0, 1) that depend on the seed alone. */
export function seeded(seed) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}
