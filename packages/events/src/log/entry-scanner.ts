import { type JsonObject, parseObject } from '../json.js';
import { findObjectEnd } from './braces.js';
import { undecorate } from './decoration.js';
import type { SkipReason } from './options.js';
import { salvageEntries } from './salvage.js';

/** Where an {@link EntryScanner} delivers. */
export interface EntrySink {
  entry(raw: JsonObject): void;
  skip(line: number, reason: SkipReason, text: string): void;
}

/** An indented entry whose closing brace has not come yet. */
interface OpenEntry {
  readonly line: number;
  readonly indent: number;
  readonly lines: string[];
  depth: number;
}

const ARRAY_START = /^\s*\[\s*(\{|\]?$)/;
const JSON_START = /^\s*(["{}[\]\d-]|true|false|null)/;

/** Finds the entries in lines of text: one to a line, in an array, indented over many lines, or among damage. */
export class EntryScanner {
  readonly #sink: EntrySink;
  #open: OpenEntry | null = null;
  #isInArray = false;

  constructor(sink: EntrySink) {
    this.#sink = sink;
  }

  /** Whether the next line would continue a JSON document. */
  get isInDocument(): boolean {
    return this.#open !== null || this.#isInArray;
  }

  /** Takes the next line, and its number. */
  push(text: string, line: number): void {
    const raw = text[0] === '{' && !this.isInDocument ? parseObject(text) : null;
    if (raw !== null) this.#sink.entry(raw);
    else this.#scan(undecorate(text), line);
  }

  /** Reports a document that the last line left open. */
  end(lastLine: number): void {
    if (this.#open !== null) this.#abandon(this.#open);
    else if (this.#isInArray) this.#sink.skip(lastLine, 'malformed', '');
    this.#isInArray = false;
  }

  #scan(text: string, line: number): void {
    if (text === '') return;
    if (this.#open !== null && startsAnother(text, this.#open)) this.#abandon(this.#open);
    if (this.#open !== null) {
      this.#continue(this.#open, text, line);
      return;
    }
    const raw = text.endsWith('}') && text[0] === '{' ? parseObject(text) : null;
    if (raw === null) {
      this.#scanFrom(0, text, line);
      return;
    }
    // An entry that fills its line, with no comma, is the last that an array can hold.
    this.#isInArray = false;
    this.#sink.entry(raw);
  }

  #continue(open: OpenEntry, text: string, line: number): void {
    if (!JSON_START.test(text)) {
      this.#sink.skip(line, reasonFor(text), text);
      return;
    }
    const { depth, end } = findObjectEnd(text, 0, open.depth);
    open.lines.push(text.slice(0, end));
    open.depth = depth;
    if (depth > 0) return;
    const raw = parseObject(open.lines.join('\n'));
    if (raw === null) this.#abandon(open);
    else this.#sink.entry(raw);
    this.#open = null;
    this.#scanFrom(end, text, line);
  }

  /** Reads entries with only an array's punctuation between them. From anything else on, the line is damaged. */
  #scanFrom(start: number, text: string, line: number): void {
    let index = start;
    let unread = start;
    const loose: JsonObject[] = [];
    while (index < text.length) {
      const character = text[index] as string;
      if (character === '{' && index === text.length - 1) {
        this.#open = { line, indent: indentOf(text), lines: ['{'], depth: 1 };
      } else if (character === '{') {
        const { end } = findObjectEnd(text, index, 0);
        const raw = parseObject(text.slice(index, end));
        if (raw === null) break;
        if (this.#isInArray) {
          this.#sink.entry(raw);
          unread = end;
        } else {
          loose.push(raw);
        }
        index = end - 1;
      } else if (character === '[' && !this.#isInArray && ARRAY_START.test(text.slice(index))) {
        this.#isInArray = true;
      } else if (character === ']' && index === text.length - 1) {
        this.#isInArray = false;
      } else if (character !== ',' && character.trim() !== '') {
        break;
      }
      index++;
    }
    if (index < text.length) {
      // Outside an array, what looked like an entry may be an inner part of one whose start is lost.
      this.#salvage(text, unread, line);
      return;
    }
    for (const raw of loose) this.#sink.entry(raw);
    if (loose.length > 1) this.#sink.skip(line, 'joined', text);
  }

  #salvage(text: string, start: number, line: number): void {
    for (const raw of salvageEntries(text.slice(start))) this.#sink.entry(raw);
    this.#sink.skip(line, reasonFor(text), text);
    // An array that opened on this line has been reported with it.
    if (ARRAY_START.test(text)) this.#isInArray = false;
  }

  #abandon(open: OpenEntry): void {
    this.#open = null;
    this.#sink.skip(open.line, 'malformed', open.lines.slice(0, 10).join('\n'));
  }
}

/** Whether a line starts an entry of its own, so that the open one was cut short. */
function startsAnother(text: string, open: OpenEntry): boolean {
  const indent = indentOf(text);
  if (indent > open.indent || text[indent] !== '{') return false;
  return text[indent + 1] === '"' || indentOf(open.lines[1] ?? '') > open.indent;
}

function indentOf(text: string): number {
  return text.length - text.trimStart().length;
}

/** A warning may quote a whole object; the start or the end of one is what is left of an entry. */
function reasonFor(text: string): SkipReason {
  if (text.includes('\0')) return 'nul_bytes';
  const isPartOfEntry = /^\s*\[?\{|^[^{]*":/.test(text) || (text.includes('{"') && !text.includes('}'));
  return isPartOfEntry ? 'malformed' : 'not_json';
}
