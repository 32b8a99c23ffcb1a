import { ConversationView, type Update } from '@activecli/events';

export function itemsOf(updates: Iterable<Update>) {
  const view = new ConversationView();
  for (const update of updates) view.apply(update);
  return view.items;
}

/** What was said and done. Only a tool call has an id that is the same live and stored. */
export function conversationOf(updates: Iterable<Update>) {
  return itemsOf(updates)
    .filter(({ type }) => ['prompt', 'text', 'thinking', 'tool_call'].includes(type))
    .map((item) => (item.type === 'tool_call' ? item : { ...item, id: null }));
}
