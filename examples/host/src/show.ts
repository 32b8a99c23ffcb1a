import { AssistantEvent, type ToolCall, UserEvent } from '@activecli/events';
import type { Turn } from '@activecli/session';

/** A model's text may hold escape codes, which a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|\p{Bidi_Control}/gu, '\uFFFD');
}

export function describeCall({ toolName, paths, input }: ToolCall): string {
  return printable(`${toolName} ${input.command ?? input.url ?? paths.join(' ')}`.trim());
}

/** Prints a turn as it happens. */
export async function show(turn: Turn): Promise<void> {
  for await (const event of turn) {
    if (event instanceof AssistantEvent) {
      if (event.hasText()) console.log(`  agent: ${printable(event.text)}`);
      for (const call of event.toolCalls) console.log(`  tool:  ${describeCall(call)}`);
    } else if (event instanceof UserEvent) {
      for (const { status } of event.toolResults) console.log(`         ${status}`);
    }
  }
  console.log(`  (${(await turn).status})`);
}
