import { ConversationView, type Update } from '@activecli/events';

/**
 * The updates of each turn that a view would show. What background work reports later goes to the turn that began it.
 * A turn begins with a prompt, or with the first new item after the end of another.
 */
export async function turnsOf(updates: AsyncIterable<Update> | Iterable<Update>): Promise<Update[][]> {
  const view = new ConversationView();
  const turnOfItem = new Map<string | null | undefined, Update[]>();
  const turns: Update[][] = [];
  let isInTurn = false;
  for await (const update of updates) {
    view.apply(update);
    if (update.type === 'mode' || update.type === 'usage') continue;
    if (update.type === 'notice' && update.kind === 'rewind') {
      for (const turn of turns) keepShown(turn, view, turnOfItem);
      isInTurn = false;
    } else if ('isErased' in update && update.isErased) {
      keepShown(turnOfItem.get(update.id) ?? [], view, turnOfItem);
    } else if (view.get(update.id) !== undefined) {
      // A to-do list shows in each turn that changes it, as it does in a stream.
      const owner = update.type === 'plan' ? undefined : (turnOfItem.get(update.id) ?? turnOfItem.get(update.parentId));
      const isPrompt = update.type === 'prompt' && !update.isSteered;
      if (owner === undefined && (isPrompt || !isInTurn)) turns.push([]);
      if (owner === undefined) isInTurn = update.type !== 'turn_end';
      const turn = owner ?? (turns.at(-1) as Update[]);
      turn.push(update);
      turnOfItem.set(update.id, turn);
    }
  }
  // Text that was generated for the model, such as a conversation's preamble, is no turn by itself.
  return turns.filter((turn) => turn.some((update) => update.type !== 'notice' || update.kind !== 'context'));
}

function keepShown(turn: Update[], view: ConversationView, turnOfItem: Map<unknown, Update[]>): void {
  for (const update of turn.splice(0)) {
    if (update.type === 'mode' || view.get(update.id) !== undefined) turn.push(update);
    else turnOfItem.delete(update.id);
  }
}
