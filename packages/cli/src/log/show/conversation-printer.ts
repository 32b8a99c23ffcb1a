import { ConversationView, type Item, type TurnEndItem, type Update } from '@activecli/events';
import type { Output, Style } from '../../terminal/screen.js';
import { formatCost, formatTime, prefixLines } from '../../terminal/text.js';
import { ToolPrinter } from '../../terminal/tool-printer.js';
import { CLEARED, endingText, planLines, promptText } from './wording.js';

/** Who says something, and when. */
interface Speaker {
  readonly name: string;
  readonly time: number | undefined;
}

/** Prints a conversation for a terminal, each item as soon as it is whole. */
export class ConversationPrinter {
  readonly #output: Output;
  readonly #isFull: boolean;
  readonly #view = new ConversationView();
  readonly #tools: ToolPrinter;
  /** The blocks of text that are still coming in pieces, by id. */
  readonly #unfinished = new Map<string, Speaker>();
  #speaker: string | null = null;
  #costUsd = 0;

  constructor(output: Output, isFull: boolean) {
    this.#output = output;
    this.#isFull = isFull;
    this.#tools = new ToolPrinter(output, isFull);
  }

  /** Whether nothing has been printed. */
  get isEmpty(): boolean {
    return this.#speaker === null;
  }

  /** Takes the next update. */
  print(update: Update): void {
    if (update.type === 'mode') return;
    const before = this.#view.get(update.id);
    this.#view.apply(update);
    const item = this.#view.get(update.id);
    if (update.type === 'notice' && update.kind === 'rewind')
      this.#rule('rewound: the turns that follow replace the last ones', 'dim');
    if (item === undefined || item === before) return;
    const name = item.parentId !== null || update.isFromSubagent ? 'Subagent' : 'Assistant';
    const speaker = this.#unfinished.get(item.id) ?? { name, time: update.time };
    if ((item.type === 'text' || item.type === 'thinking') && !item.isDone) {
      this.#unfinished.set(item.id, speaker);
      return;
    }
    this.#unfinished.delete(item.id);
    if (item.type === 'turn_end') this.end();
    this.#printItem(item, speaker);
  }

  /** Prints what was cut short by the end of a turn or of the log. */
  end(): void {
    for (const [id, speaker] of this.#unfinished) {
      const item = this.#view.get(id);
      if (item !== undefined) this.#printItem(item, speaker);
    }
    this.#unfinished.clear();
    this.#tools.finish(this.#view);
  }

  #printItem(item: Item, speaker: Speaker): void {
    if (item.type === 'prompt') this.#say({ ...speaker, name: 'User' }, promptText(item));
    else if (item.type === 'text') this.#say(speaker, item.text);
    else if (item.type === 'thinking' && this.#isFull) this.#say(speaker, item.text, 'dim');
    else if (item.type === 'plan') this.#say(speaker, planLines(item).join('\n'), 'dim');
    else if (item.type === 'turn_end') this.#printEnd(item);
    else if (item.type === 'tool_call') {
      this.#introduce(speaker);
      this.#tools.print(item, '  ');
    } else if (item.type === 'notice') {
      if (item.kind === 'compaction') this.#rule('compacted', 'dim');
      else if (item.kind === 'clear') this.#rule(CLEARED, 'dim');
      else if (item.kind === 'error') this.#rule(item.text, 'red');
      else if (item.kind !== 'context' || this.#isFull) this.#say({ ...speaker, name: 'Note' }, item.text, 'dim');
    }
  }

  /** A turn that completed, or that stopped before any reply, needs no line unless it has a cost to tell. */
  #printEnd(item: TurnEndItem): void {
    const isPlain = item.status === 'completed' || (item.status === 'interrupted' && this.#speaker === 'User');
    if (isPlain && item.costUsd === undefined) return;
    this.#costUsd += item.costUsd ?? 0;
    const cost = item.costUsd === undefined ? '' : `, ${formatCost(this.#costUsd)} so far`;
    this.#rule(endingText(item) + cost, item.status === 'failed' ? 'red' : 'dim');
  }

  #rule(text: string, style: Style): void {
    this.#output.line(`── ${text.trim().replaceAll('\n', '\n   ')}`, style);
    this.#speaker = '';
  }

  #say(speaker: Speaker, text: string, style?: Style): void {
    if (text.trim() === '') return;
    this.#introduce(speaker);
    this.#output.line(prefixLines('  ', text.replace(/^\n+/, '').trimEnd()), style);
  }

  #introduce({ name, time }: Speaker): void {
    if (name === this.#speaker && name !== 'User') return;
    if (this.#speaker !== null) this.#output.line();
    this.#speaker = name;
    const date = new Date(time ?? Number.NaN);
    this.#output.line(Number.isNaN(date.getTime()) ? name : `${name}  ${formatTime(date)}`, 'bold');
  }
}
