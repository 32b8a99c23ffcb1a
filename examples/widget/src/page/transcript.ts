import { ConversationView, type Item, type TaskItem } from '@activecli/events';
import type { Judgement, Message } from '../messages.js';
import { promptRow, rowOf } from './rows.js';

/** How near the bottom, in pixels, still counts as following the conversation. */
const FOLLOW_MARGIN = 80;

/** Keeps a row on the page for each item of the conversation. */
export class Transcript {
  readonly #list: HTMLElement;
  readonly #stopTask: (id: string) => void;
  readonly #judgements = new Map<string, Judgement>();
  /** By the call that started each. */
  readonly #tasks = new Map<string, TaskItem>();
  /** An item that did not change stays the same object, and so keeps its row. */
  readonly #rows = new WeakMap<Item, HTMLElement>();
  #view = new ConversationView();
  #workspace = '';
  #hasNewPrompt = false;
  #frame = 0;

  constructor(list: HTMLElement, stopTask: (id: string) => void) {
    this.#list = list;
    this.#stopTask = stopTask;
    // Turning a phone changes every row's height, which would leave the list in the middle.
    addEventListener('resize', () => list.scrollTo({ top: list.scrollHeight }));
  }

  take(message: Message): void {
    this.#apply(message);
    cancelAnimationFrame(this.#frame);
    // The rows must not lag behind the buttons, which change with the status.
    if (message.type === 'status') this.#render();
    else this.#frame = requestAnimationFrame(() => this.#render());
  }

  #apply(message: Message): void {
    switch (message.type) {
      case 'hello':
        this.#view = new ConversationView();
        this.#judgements.clear();
        this.#tasks.clear();
        this.#workspace = message.workspace;
        return;
      case 'update':
        this.#view.apply(message.update);
        if (message.update.type === 'task') this.#noteTask(this.#view.get(message.update.id));
        return;
      case 'prompt': {
        const id = crypto.randomUUID();
        this.#view.apply({ type: 'prompt', id, text: message.text });
        this.#rows.set(this.#view.get(id) as Item, promptRow(message.text, message.mode));
        this.#hasNewPrompt = true;
        return;
      }
      case 'problem':
        this.#view.apply({ type: 'notice', kind: 'error', id: crypto.randomUUID(), text: message.text });
        return;
      case 'decision':
        this.#judgements.set(message.id, message);
        this.#rows.delete(this.#view.get(message.id) as Item);
    }
  }

  #noteTask(task: Item | undefined): void {
    if (task?.type !== 'task' || task.toolCallId === null) return;
    this.#tasks.set(task.toolCallId, task);
    this.#rows.delete(this.#view.get(task.toolCallId) as Item);
  }

  /** Rows that stay are not touched, so that they keep their scroll position and any selected text. */
  #render(): void {
    const list = this.#list;
    const isFollowing = this.#hasNewPrompt || list.scrollHeight - list.scrollTop - list.clientHeight < FOLLOW_MARGIN;
    const rows = new Set<Element>(this.#view.items.map((item) => this.#rowFor(item)));
    for (const row of [...list.children]) if (!rows.has(row)) row.remove();
    let next = list.firstElementChild;
    for (const row of rows) {
      if (row === next) next = row.nextElementSibling;
      else list.insertBefore(row, next);
    }
    if (isFollowing) list.scrollTop = list.scrollHeight;
    this.#hasNewPrompt = false;
  }

  #rowFor(item: Item): HTMLElement {
    const [judgement, task] = [this.#judgements.get(item.id), this.#tasks.get(item.id)];
    const context = { workspace: this.#workspace, judgement, task, stopTask: this.#stopTask };
    const row = this.#rows.get(item) ?? rowOf(item, context);
    row.classList.toggle('from-subagent', item.parentId !== null);
    this.#rows.set(item, row);
    return row;
  }
}
