import { stripVTControlCharacters } from 'node:util';
import type { ConversationView, ToolCallItem, ToolStatus } from '@activecli/events';
import type { Output, Style } from './screen.js';
import { clip, formatCount, formatJson, prefixLines } from './text.js';

/** How the result of a call is shown, for each status that ends one. */
const RESULT_STYLES: ReadonlyMap<ToolStatus, Style> = new Map([
  ['succeeded', 'dim'],
  ['failed', 'red'],
  ['denied', 'yellow'],
  ['interrupted', 'yellow'],
]);
const BRIEF_LINES = 3;
const BRIEF_WIDTH = 160;
const TITLE_WIDTH = 100;

/** Prints tool calls and their results, briefly or in full. */
export class ToolPrinter {
  readonly #output: Output;
  readonly #isFull: boolean;
  /** The calls whose heading has been printed, and whose result has not. */
  readonly #waiting = new Map<string, { readonly call: ToolCallItem; readonly indent: string }>();
  /** The waiting calls that have ended with no output so far. */
  readonly #endedSilently = new Set<string>();
  readonly #ended = new Set<string>();
  #lastCallId: string | null = null;

  constructor(output: Output, isFull: boolean) {
    this.#output = output;
    this.#isFull = isFull;
  }

  /** The title of the latest call that is still running. */
  get running(): string | undefined {
    const latest = [...this.#waiting.values()].findLast(({ call }) => !RESULT_STYLES.has(call.status));
    return latest && titleOf(latest.call);
  }

  /** Takes a call after each change. Its heading is printed once its input is whole, and its result once it has one. */
  print(call: ToolCallItem, indent: string): void {
    const { id, status, input, output } = call;
    if (this.#ended.has(id)) return;
    if (!this.#waiting.has(id)) {
      if (status === 'pending' && Object.keys(input).length === 0) return;
      // Some agents give no output for a call that they were refused.
      for (const earlierId of this.#endedSilently) {
        const earlier = this.#waiting.get(earlierId);
        if (earlier !== undefined) this.#printResult(earlier.call, earlier.indent);
      }
      this.#endedSilently.clear();
      this.#printHeading(call, indent);
    }
    this.#waiting.set(id, { call, indent });
    if (output !== null) this.#printResult(call, indent);
    else if (RESULT_STYLES.has(status)) this.#endedSilently.add(id);
  }

  /** Prints how the calls ended that the end of a turn has closed. */
  finish(view: ConversationView): void {
    for (const [id, { indent }] of this.#waiting) {
      const call = view.get(id);
      if (call?.type === 'tool_call') this.#printResult(call, indent);
      else this.#waiting.delete(id);
    }
  }

  /** A call has no name where a log holds only its result. */
  #printHeading(call: ToolCallItem, indent: string): void {
    this.#lastCallId = call.id;
    this.#output.line(`${indent}● ${call.name === '' ? '(a call that the log does not hold)' : titleOf(call)}`, 'cyan');
    if (this.#isFull) this.#output.line(prefixLines(`${indent}  `, formatJson(call.input)), 'dim');
  }

  /** Prints nothing for a call that has not ended. A result that does not follow its own call names it. */
  #printResult(call: ToolCallItem, indent: string): void {
    const { id, status } = call;
    if (!RESULT_STYLES.has(status)) return;
    const heading = id === this.#lastCallId ? [] : [`(${clip(titleOf(call), TITLE_WIDTH)})`];
    this.#waiting.delete(id);
    this.#ended.add(id);
    this.#lastCallId = null;
    const output = stripVTControlCharacters(call.output ?? '').trim() || 'no output';
    const lines = `${status === 'succeeded' ? '' : `${status}: `}${output}`.split('\n');
    const body = [...heading, ...(this.#isFull ? lines : abridge(lines))].join(`\n${indent}    `);
    this.#output.line(`${indent}  └ ${body}`, RESULT_STYLES.get(status));
  }
}

/** A call in a few words: the tool, and what it acts on. Some agents name a call by the latter. */
function titleOf({ name, detail: { subject } }: ToolCallItem): string {
  return clip(name === subject || name.endsWith(` ${subject}`) ? name : `${name} ${subject}`, BRIEF_WIDTH);
}

function abridge(all: readonly string[]): string[] {
  const lines = all.filter((line) => line.trim() !== '');
  const shown = lines.slice(0, BRIEF_LINES).map((line) => clip(line, BRIEF_WIDTH));
  return lines.length > BRIEF_LINES ? [...shown, `… ${formatCount(lines.length - BRIEF_LINES, 'more line')}`] : shown;
}
