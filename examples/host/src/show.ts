import { ConversationView, type ToolDetail } from '@activecli/events';
import type { Turn } from '@activecli/session';

/** A model's text may hold escape codes, which a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|\p{Bidi_Control}/gu, '\uFFFD');
}

/** All that a person needs to see before they allow a call. */
export function describe(detail: ToolDetail): string {
  const lines = [detail.subject];
  if (detail.type === 'edit') lines.push(...detail.files.map(({ diff }) => diff.trimEnd()));
  if (detail.type === 'plan') lines.push(detail.plan);
  if (detail.type === 'subagent') lines.push(detail.prompt);
  if (detail.otherInput !== undefined) lines.push(JSON.stringify(detail.otherInput, null, 2));
  return printable(lines.filter(Boolean).join('\n'));
}

/** Prints a turn as it happens: each block of text once it is whole, and each tool call once it has its result. */
export async function show(turn: Turn): Promise<void> {
  const view = new ConversationView();
  for await (const update of turn.updates()) {
    view.apply(update);
    const item = 'id' in update ? view.get(update.id) : undefined;
    if (item?.type === 'text' && item.isDone) console.log(`  agent: ${printable(item.text)}`);
    if (item?.type === 'tool_call' && 'output' in update) {
      console.log(`  tool:  ${printable(`${item.name} ${item.detail.subject}`)}\n         ${item.status}`);
    }
  }
  console.log(`  (${(await turn).status})`);
}
