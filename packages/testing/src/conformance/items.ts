import { ConversationView, type Item, type ToolCallItem, type Update } from '@activecli/events';
import type { Turn } from '@activecli/session';

export async function updatesOf(turn: Turn): Promise<Update[]> {
  const updates: Update[] = [];
  for await (const update of turn.updates()) updates.push(update);
  await turn;
  return updates;
}

export function itemsOf(updates: readonly Update[]): readonly Item[] {
  const view = new ConversationView();
  for (const update of updates) view.apply(update);
  return view.items;
}

export function toolCallsIn(items: readonly Item[]): ToolCallItem[] {
  return items.filter((item) => item.type === 'tool_call');
}

/** One line for each prompt, text and tool call: what must be the same on every agent, live or stored. */
export function outlineOf(items: readonly Item[]): string[] {
  return items.flatMap((item) => {
    if (item.type === 'tool_call') return [`${item.kind}: ${item.status}`];
    return item.type === 'prompt' || item.type === 'text' ? [`${item.type}: ${item.text}`] : [];
  });
}
