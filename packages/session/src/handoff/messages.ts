import { ConversationView, type Item, type ToolCallItem, type Update } from '@activecli/events';
import type { HistoryMessage } from '../adapter/history-message.js';

/** What the model of the main conversation was told, and said, since the conversation was last cleared. */
export function messagesOf(updates: readonly Update[]): HistoryMessage[] {
  const own = updates.filter((update) => !('isFromSubagent' in update && update.isFromSubagent));
  const view = new ConversationView();
  // A subagent's own log has no other conversation.
  for (const update of own.some(({ type }) => type === 'prompt') ? own : updates) view.apply(update);
  const items = view.items.filter(({ parentId }) => parentId === null);
  const start = items.findLastIndex((item) => item.type === 'notice' && item.kind === 'clear') + 1;
  return items.slice(start).flatMap(messageOf);
}

function messageOf(item: Item): HistoryMessage | [] {
  if (item.type === 'tool_call') return toolCallOf(item);
  if (item.type !== 'prompt' && item.type !== 'text') return [];
  const images = item.type === 'prompt' && item.imageCount > 0 ? `\n[Images left out: ${item.imageCount}]` : '';
  const text = item.text + images;
  return text.trim() === '' ? [] : { role: item.type === 'prompt' ? 'user' : 'assistant', text };
}

function toolCallOf({ name, input, output, status, detail }: ToolCallItem): HistoryMessage {
  const hasRun = status === 'succeeded' || status === 'failed';
  const remark = status === 'denied' ? '[The call was denied.]' : '[The call was cut short.]';
  return {
    role: 'tool',
    id: `call_${crypto.randomUUID().replaceAll('-', '')}`,
    name: name.replace(/[^\w-]+/g, '_').slice(0, 64) || 'tool',
    // Some agents give no input, and only show what the call does.
    input: Object.keys(input).length > 0 || detail.subject === '' ? input : { ...detail },
    output: [output?.trim() && output, !hasRun && remark].filter(Boolean).join('\n') || '[No output.]',
    isError: status !== 'succeeded',
  };
}
