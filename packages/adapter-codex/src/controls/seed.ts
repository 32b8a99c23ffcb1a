import type { JsonObject } from '@activecli/events';
import { CODEX_SEED_FAILURE, CODEX_SEED_MARK } from '@activecli/events/codex';
import type { HistoryMessage } from '@activecli/session/adapter';
import type { Thread } from '../protocol/thread.js';

/** Puts an earlier conversation into a new thread. Codex stores the items as they are, and acts on nothing in them. */
export async function seed(thread: Thread, messages: readonly HistoryMessage[]): Promise<void> {
  if (messages.length === 0) return;
  await thread.request('thread/inject_items', { items: messages.flatMap(itemsOf) });
  await thread.save();
}

function itemsOf(message: HistoryMessage): JsonObject[] {
  const own = `${CODEX_SEED_MARK}${crypto.randomUUID()}`;
  if (message.role !== 'tool') {
    const content = [{ type: message.role === 'user' ? 'input_text' : 'output_text', text: message.text }];
    return [{ type: 'message', id: `msg${own}`, role: message.role, content }];
  }
  // The API limits names and ids, which another agent's need not keep to.
  const name = message.name.replace(/[^\w-]/g, '_').slice(0, 64) || 'tool';
  const output = `${message.isError ? CODEX_SEED_FAILURE : ''}${message.output}`;
  return [
    { type: 'function_call', id: `fc${own}`, call_id: `call${own}`, name, arguments: JSON.stringify(message.input) },
    { type: 'function_call_output', id: `fco${own}`, call_id: `call${own}`, output },
  ];
}
