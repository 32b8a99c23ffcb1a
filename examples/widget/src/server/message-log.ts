import type { Message } from '../messages.js';

export type Watcher = (message: Message) => void;

/** The conversation's messages so far, and those who watch for more. */
export class MessageLog {
  readonly history: Message[] = [];
  readonly #watchers = new Set<Watcher>();

  /** Replays the history, and then follows it. @returns The function that ends the watch. */
  watch(watcher: Watcher): () => void {
    for (const message of this.history) watcher(message);
    this.#watchers.add(watcher);
    return (): void => void this.#watchers.delete(watcher);
  }

  /** Tells the watchers, and those who come later. */
  record(message: Message): void {
    const joined = joinTexts(this.history.at(-1), message);
    if (joined !== null) this.history.pop();
    this.history.push(joined ?? message);
    this.broadcast(message);
  }

  /** Tells only the present watchers. */
  broadcast(message: Message): void {
    for (const watcher of this.#watchers) watcher(message);
  }
}

/** Two pieces of one text as one message, which keeps a replay short. `null` for any other two. */
function joinTexts(first: Message | undefined, second: Message): Message | null {
  if (first?.type !== 'update' || second.type !== 'update') return null;
  const [a, b] = [first.update, second.update];
  if (a.type !== 'text' || b.type !== 'text' || a.id !== b.id || a.isErased || b.isErased) return null;
  return { type: 'update', update: { ...a, ...b, text: a.text + b.text } };
}
