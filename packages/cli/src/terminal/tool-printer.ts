import { stripVTControlCharacters } from 'node:util';
import type { ConversationView, ToolCall, ToolCallItem, ToolResult } from '@activecli/events';
import type { Output, Style } from './screen.js';
import { clip, formatCount, prefixLines } from './text.js';

const SUBJECT_FIELDS: readonly string[] = ['command', 'pattern', 'url', 'query', 'skill', 'description', 'title'];
const STYLES: Readonly<Record<ToolResult['status'], Style>> = {
  succeeded: 'dim',
  failed: 'red',
  denied: 'yellow',
  interrupted: 'yellow',
};
const BRIEF_LINES = 3;
const BRIEF_LENGTH = 160;
const TITLE_LENGTH = 100;

/** A call in a few words: the tool, and what it acts on. */
function titleOf({ toolName, input, paths }: ToolCall): string {
  const subject = SUBJECT_FIELDS.map((field) => input[field]).find((value) => typeof value === 'string');
  return clip(`${toolName} ${subject ?? paths.join(' ')}`, BRIEF_LENGTH);
}

/** A call in a few words: the tool, and what it acts on. Some agents name a call by the latter. */
function headingOf({ name, detail: { subject } }: ToolCallItem): string {
  return clip(name === subject || name.endsWith(` ${subject}`) ? name : `${name} ${subject}`, BRIEF_LENGTH);
}

/** Prints tool calls and their results, briefly or in full. */
export class ToolPrinter {
  readonly #output: Output;
  readonly #isFull: boolean;
  /** The titles of the calls that have no result yet. */
  readonly #open = new Map<string | null, string>();
  /** The calls whose heading has been printed, and whose result has not. */
  readonly #waiting = new Map<string, ToolCallItem>();
  readonly #indents = new Map<string, string>();
  readonly #ended = new Set<string>();
  #lastCallId: string | null = null;

  constructor(output: Output, isFull: boolean) {
    this.#output = output;
    this.#isFull = isFull;
  }

  /** The title of the latest call that is still running. */
  get running(): string | undefined {
    const call = [...this.#waiting.values()].findLast(({ status }) => !(status in STYLES));
    return call === undefined ? [...this.#open.values()].at(-1) : headingOf(call);
  }

  /** Takes a call after each change. Its heading is printed once its input is whole, and its result once it has one. */
  print(call: ToolCallItem, indent: string): void {
    const { id, status, input, detail, output } = call;
    if (this.#ended.has(id)) return;
    if (!this.#waiting.has(id)) {
      if (status === 'pending' && detail.subject === '' && Object.keys(input).length === 0) return;
      // Some agents give no output for a call that they were refused.
      for (const earlier of this.#waiting.values()) this.#printResult(earlier);
      this.#indents.set(id, indent);
      this.#lastCallId = id;
      if (call.name !== '') this.#output.line(`${indent}● ${headingOf(call)}`, 'cyan');
      if (call.name !== '' && this.#isFull)
        this.#output.line(prefixLines(`${indent}  `, JSON.stringify(input, null, 2)), 'dim');
    }
    this.#waiting.set(id, call);
    if (output !== null) this.#printResult(call);
  }

  /** Prints how the calls ended that the end of a turn has closed. */
  finish(view: ConversationView): void {
    for (const id of this.#waiting.keys()) {
      const call = view.get(id);
      if (call?.type === 'tool_call') this.#printResult(call);
      else this.#waiting.delete(id);
    }
  }

  /** A result that does not follow its own call names it. */
  #printResult(call: ToolCallItem): void {
    const { id, status } = call;
    if (status === 'pending' || status === 'asking' || status === 'running') return;
    const indent = this.#indents.get(id) ?? '';
    const heading = id === this.#lastCallId ? [] : [`(${clip(headingOf(call), TITLE_LENGTH)})`];
    this.#waiting.delete(id);
    this.#indents.delete(id);
    this.#ended.add(id);
    this.#lastCallId = null;
    const output = stripVTControlCharacters(call.output ?? '').trim() || 'no output';
    const lines = `${status === 'succeeded' ? '' : `${status}: `}${output}`.split('\n');
    const body = [...heading, ...(this.#isFull ? lines : abridge(lines))].join(`\n${indent}    `);
    this.#output.line(`${indent}  └ ${body}`, STYLES[status]);
  }

  call(call: ToolCall, indent: string): void {
    const title = titleOf(call);
    this.#open.set(call.toolUseId, title);
    this.#lastCallId = call.toolUseId;
    this.#output.line(`${indent}● ${title}`, 'cyan');
    if (this.#isFull) this.#output.line(prefixLines(`${indent}  `, JSON.stringify(call.input, null, 2)), 'dim');
  }

  /** A result that does not follow its own call names it. */
  result({ toolUseId, status, text }: ToolResult, indent: string): void {
    const title = toolUseId === this.#lastCallId ? undefined : this.#open.get(toolUseId);
    this.#open.delete(toolUseId);
    this.#lastCallId = null;
    const output = stripVTControlCharacters(text).trim() || 'no output';
    const lines = `${status === 'succeeded' ? '' : `${status}: `}${output}`.split('\n');
    const heading = title === undefined ? [] : [`(${clip(title, TITLE_LENGTH)})`];
    const body = [...heading, ...(this.#isFull ? lines : abridge(lines))].join(`\n${indent}    `);
    this.#output.line(`${indent}  └ ${body}`, STYLES[status]);
  }
}

function abridge(all: readonly string[]): string[] {
  const lines = all.filter((line) => line.trim() !== '');
  const shown = lines.slice(0, BRIEF_LINES).map((line) => clip(line, BRIEF_LENGTH));
  return lines.length > BRIEF_LINES ? [...shown, `… ${formatCount(lines.length - BRIEF_LINES, 'more line')}`] : shown;
}
