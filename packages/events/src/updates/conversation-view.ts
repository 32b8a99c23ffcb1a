import type { Item } from './item.js';
import { ItemList } from './item-list.js';
import { cutShort, isUnfinished, nextItem } from './next-item.js';
import type { ModeUpdate, Update } from './update.js';

/** A conversation as a list of items to show, kept up to date from its updates. */
export class ConversationView {
  readonly #list = new ItemList();
  readonly #listeners = new Set<{ readonly listener: () => void }>();
  readonly #unfinished = new Set<string>();
  /** The tool call of each running task, by the task's id. */
  readonly #taskCalls = new Map<string, string | null>();
  /** Work that a rewind removed still reports that it has stopped. */
  readonly #rewound = new Set<string>();
  #mode: ModeUpdate['mode'] = null;

  /** The items, in order. It is the same array until something changes, and an item that did not change stays the same object. */
  get items(): readonly Item[] {
    return this.#list.snapshot;
  }

  /** The latest permission mode; `null` if it is not known. */
  get mode(): ModeUpdate['mode'] {
    return this.#mode;
  }

  /** The item with an id, such as an update's `id` or an item's `parentId`. */
  get(id: string): Item | undefined {
    return this.#list.get(id);
  }

  /** Takes the next update. One of a type that this release does not know is passed over. It can be passed as a callback. */
  readonly apply = (update: Update): void => {
    const hasChanged = this.#appendToLast(update) || this.#applyAny(update);
    if (!hasChanged || this.#listeners.size === 0) return;
    for (const { listener } of [...this.#listeners]) listener();
  };

  /** Calls the listener after each change, until the returned function is called. It fits React's `useSyncExternalStore`. */
  readonly subscribe = (listener: () => void): (() => void) => {
    const subscription = { listener };
    this.#listeners.add(subscription);
    return () => void this.#listeners.delete(subscription);
  };

  /** Most updates add a word to the last item, which needs none of the other bookkeeping. */
  #appendToLast(update: Update): boolean {
    const last = this.#list.last;
    if (update.type !== 'text' || last?.type !== 'text' || last.id !== update.id || last.isDone) return false;
    if (update.text === '' || update.isDone || update.isErased) return false;
    const { type, id, parentId, text } = last;
    this.#list.replaceLast({ type, id, parentId, text: text + update.text, isDone: false });
    return true;
  }

  /** @returns Whether anything changed. */
  #applyAny(update: Update): boolean {
    const { changeCount } = this.#list;
    const mode = this.#mode;
    if (update.type === 'mode') this.#mode = update.mode;
    else if (update.type === 'notice' && update.kind === 'rewind') this.#rewind(update.promptId ?? '');
    else if ('isErased' in update && update.isErased === true) this.#erase(update.id);
    else this.#change(update);
    return changeCount !== this.#list.changeCount || mode !== this.#mode;
  }

  #change(update: Exclude<Update, ModeUpdate>): void {
    if (this.#rewound.size > 0 && this.#isOfRewoundWork(update)) return;
    const found = this.#list.get(update.id);
    const before = found?.type === update.type ? found : undefined;
    if (update.type === 'turn_end') {
      const isInBackground = this.#isUnder(new Set(this.#taskCalls.values()));
      this.#cutShortWhere((item) => !isInBackground(item));
    }
    const item = nextItem(before, update);
    if (item === null || item === before) return;
    if (before === undefined) this.#list.append(item);
    else this.#list.replace(item);
    if (isUnfinished(item)) this.#unfinished.add(item.id);
    else this.#unfinished.delete(item.id);
    if (item.type !== 'task') return;
    if (item.status === 'running') {
      this.#taskCalls.set(item.id, item.toolCallId);
    } else if (this.#taskCalls.delete(item.id) && item.status !== 'completed') {
      this.#cutShortWhere(this.#isUnder(new Set([item.toolCallId])));
    }
  }

  /** Tests whether an item is one of the calls, or comes from a subagent of one. Each parent is looked at only once. */
  #isUnder(callIds: ReadonlySet<string | null>): (item: Item) => boolean {
    const answers = new Map<string | null, boolean>();
    return (item: Item): boolean => {
      const path: string[] = [];
      let id: string | null = item.id;
      for (; id !== null && !answers.has(id) && !callIds.has(id); id = this.get(id)?.parentId ?? null) {
        // This also ends a circle of parents.
        answers.set(id, false);
        path.push(id);
      }
      const answer = id !== null && (answers.get(id) ?? true);
      for (const below of path) answers.set(below, answer);
      return answer;
    };
  }

  #cutShortWhere(test: (item: Item) => boolean): void {
    for (const id of this.#unfinished) {
      const item = this.#list.get(id);
      if (item !== undefined && !test(item)) continue;
      if (item !== undefined) this.#list.replace(cutShort(item));
      this.#unfinished.delete(id);
    }
  }

  #erase(id: string): void {
    for (const item of this.#list.cutFrom(id).slice(1)) this.#list.append(item);
  }

  #rewind(promptId: string): void {
    for (const item of this.#list.cutFrom(promptId)) {
      // Background work of an earlier turn may have reported after the prompt.
      const ownerId = item.type === 'task' ? item.toolCallId : item.parentId;
      if (ownerId !== null && this.#list.get(ownerId) !== undefined) {
        this.#list.append(item);
      } else {
        this.#rewound.add(item.id);
        this.#taskCalls.delete(item.id);
      }
    }
  }

  /** An update that starts its item afresh brings it back, as when an agent lists its history again. */
  #isOfRewoundWork(update: Exclude<Update, ModeUpdate>): boolean {
    const isPatch =
      (update.type === 'tool_call' && update.name === undefined) ||
      (update.type === 'task' && update.kind === undefined);
    if (this.#rewound.has(update.parentId ?? '') || (isPatch && this.#rewound.has(update.id))) {
      this.#rewound.add(update.id);
      return true;
    }
    this.#rewound.delete(update.id);
    return false;
  }
}
