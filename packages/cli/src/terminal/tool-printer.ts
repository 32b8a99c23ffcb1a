import { stripVTControlCharacters } from 'node:util';
import type { ToolCall, ToolResult } from '@activecli/events';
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

/** Prints tool calls and their results, briefly or in full. */
export class ToolPrinter {
  readonly #output: Output;
  readonly #isFull: boolean;
  /** The titles of the calls that have no result yet. */
  readonly #open = new Map<string | null, string>();
  #lastCallId: string | null = null;

  constructor(output: Output, isFull: boolean) {
    this.#output = output;
    this.#isFull = isFull;
  }

  /** The title of the latest call that is still running. */
  get running(): string | undefined {
    return [...this.#open.values()].at(-1);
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
