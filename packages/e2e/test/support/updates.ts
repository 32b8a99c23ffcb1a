import { ConversationView } from '@activecli/events';

const LASTING_TYPES = ['prompt', 'text', 'thinking', 'tool_call'];

/** The items that are the same live, captured and stored. */
export async function lastingItems(updates) {
  const view = new ConversationView();
  for await (const update of updates) view.apply(update);
  return view.items.filter(({ type }) => LASTING_TYPES.includes(type));
}

/** Each item in a few words, indented if it is a subagent's. */
export const outline = (items) =>
  items.map(({ parentId, type, text, kind, status }) => {
    const words = { prompt: 'prompt', tool_call: `${kind} ${status}` }[type] ?? `${type} ${text}`;
    return parentId === null ? words : `  ${words}`;
  });
