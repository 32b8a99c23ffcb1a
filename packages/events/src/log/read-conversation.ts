import { checkOptions, type NoOptions } from '../check-options.js';
import type { AbstractEvent } from '../events/abstract-event.js';
import { ConversationView } from '../updates/conversation-view.js';
import type { Item } from '../updates/item.js';
import { readUpdates } from './read-updates.js';

/** The items of the conversation in any agent's log: what a `ConversationView` makes of `readUpdates`. */
export async function readConversation(
  events: AsyncIterable<AbstractEvent> | Iterable<AbstractEvent>,
  options: NoOptions = {},
): Promise<readonly Item[]> {
  checkOptions('readConversation', options, {});
  const view = new ConversationView();
  for await (const update of readUpdates(events)) view.apply(update);
  return view.items;
}
