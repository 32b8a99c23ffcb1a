import {
  type AbstractEvent,
  ConversationView,
  type NoticeUpdate,
  type TextUpdate,
  type ToolCallItem,
  type Update,
} from '@activecli/events';
import type { Output, Screen } from '../terminal/screen.js';
import { ToolPrinter } from '../terminal/tool-printer.js';
import type { RunOptions } from './options.js';

const CALM_NOTICES: readonly NoticeUpdate['kind'][] = ['info', 'compaction', 'clear'];

/** Shows a turn as it runs: the reply, the events or the updates on standard output, and the tools on standard error. */
export class TurnPrinter {
  readonly #screen: Screen;
  readonly #printsUpdates: boolean;
  /** Where the reply goes. With JSON on standard output, it is there already or makes room. */
  readonly #reply: Output | null;
  readonly #view = new ConversationView();
  readonly #tools: ToolPrinter;
  /** The calls whose plan, if they have one, has been shown. */
  readonly #shown = new Set<string | null>();
  #openTextId: string | null = null;
  /** What came while a question was on the screen. */
  #held: (() => void)[] | null = null;

  constructor(screen: Screen, { json, updates, schema }: RunOptions) {
    this.#screen = screen;
    this.#printsUpdates = updates === true;
    const output = schema === undefined ? screen.out : screen.err;
    this.#reply = json || updates ? null : output;
    this.#tools = new ToolPrinter(screen.err, false);
  }

  /** How many tool calls were kept from running. */
  get denialCount(): number {
    return this.#view.items.filter((item) => item.type === 'tool_call' && item.status === 'denied').length;
  }

  printEvent(event: AbstractEvent): void {
    this.#whenFree(() => {
      this.#screen.out.line(JSON.stringify(event));
      this.#screen.setStatus(this.#tools.running ?? 'Working');
    });
  }

  printUpdate(update: Update): void {
    this.#whenFree(() => this.#print(update));
  }

  /** Leaves the screen to a dialog about a tool call, and then catches up. */
  async pauseDuring<Result>(callId: string | null, dialog: () => Promise<Result>): Promise<Result> {
    const held: (() => void)[] = [];
    this.#held = held;
    this.#shown.add(callId);
    this.#screen.setStatus(null);
    try {
      return await dialog();
    } finally {
      this.#held = null;
      for (const print of held) print();
      this.#showStatus();
    }
  }

  #whenFree(print: () => void): void {
    if (this.#held === null) print();
    else this.#held.push(print);
  }

  #print(update: Update): void {
    this.#view.apply(update);
    if (this.#printsUpdates) this.#screen.out.line(JSON.stringify(update));
    const item = update.type === 'tool_call' ? this.#view.get(update.id) : undefined;
    if (item?.type === 'tool_call') this.#printCall(item);
    else if (update.type === 'text' && !update.parentId) this.#printText(update);
    else if (update.type === 'notice') this.#printNotice(update);
    else if (update.type === 'turn_end') this.#tools.finish(this.#view);
    // The first mode is reported while the agent is still starting.
    if (update.type !== 'mode') this.#showStatus();
  }

  #printText({ id, text, isDone, isErased }: TextUpdate): void {
    if (id !== this.#openTextId) this.#reply?.endLine();
    this.#openTextId = id;
    this.#reply?.write(text);
    if (isDone) this.#reply?.endLine();
    if (isErased && this.#reply !== null)
      this.#screen.err.line('warning: the agent withdrew the text above.', 'yellow');
  }

  #printCall(call: ToolCallItem): void {
    this.#tools.print(call, call.parentId === null ? '' : '    ');
    const { id, status, detail } = call;
    // A plan is what `--mode plan` is run for, so one that no dialog has shown is part of the reply.
    const isSettled = status !== 'pending' && status !== 'asking';
    if (detail.type !== 'plan' || detail.plan === '' || !isSettled || this.#shown.has(id)) return;
    this.#shown.add(id);
    // Codex has said its plan as text already.
    const isSaid = this.#view.items.some(
      (item) => item.type === 'text' && !item.parentId && item.text.includes(detail.plan.trim()),
    );
    if (!isSaid) this.#reply?.line(detail.plan.trimEnd());
  }

  #printNotice({ kind, text }: NoticeUpdate): void {
    if (kind !== 'context') this.#screen.err.line(text, CALM_NOTICES.includes(kind) ? 'dim' : 'yellow');
  }

  #showStatus(): void {
    this.#screen.setStatus(this.#tools.running ?? 'Waiting for the model');
  }
}
