import type { AbstractEvent } from '../events/abstract-event.js';
import { EventParser } from '../events/event-parser.js';
import type { JsonObject } from '../json.js';
import { LineSplitter } from '../line-splitter.js';
import { wasCut } from '../nesting.js';
import { countMarks } from './braces.js';
import { EntryScanner } from './entry-scanner.js';
import { LogError } from './log-error.js';
import { DEFAULT_MAX_LINE_BYTES, type LogOptions, MIN_BYTES_PER_MARK, type SkipReason } from './options.js';
import type { EventSink } from './source.js';
import { TypeFilter } from './type-filter.js';

const OPENING_BRACE = 0x7b;
const CLOSING_BRACE = 0x7d;
const CARRIAGE_RETURN = 0x0d;
const EXCERPT_LENGTH = 200;

/** Turns the UTF-8 bytes of one log into events. */
export class LogParser {
  readonly #file: string;
  readonly #options: LogOptions;
  readonly #maxLineBytes: number;
  readonly #maxMarks: number;
  readonly #filter: TypeFilter | null;
  readonly #sink: EventSink | undefined;
  readonly #splitter: LineSplitter;
  readonly #scanner: EntryScanner;
  readonly #decoder = new TextDecoder();
  readonly #parser = new EventParser();
  readonly #events: AbstractEvent[] = [];
  #line = 0;
  #documentBytes = 0;
  #documentMarks = 0;
  #head = '';
  #hasEntry = false;
  #firstProblem: string | null = null;

  /** With a sink, each event goes to it at once, and none is returned. */
  constructor(file: string, options: LogOptions, sink?: EventSink) {
    this.#file = file;
    this.#sink = sink;
    this.#options = options;
    this.#maxLineBytes = options.maxLineBytes ?? DEFAULT_MAX_LINE_BYTES;
    this.#maxMarks = Math.ceil(Math.max(this.#maxLineBytes, DEFAULT_MAX_LINE_BYTES) / MIN_BYTES_PER_MARK);
    this.#filter = options.types === undefined ? null : TypeFilter.for(options.types);
    this.#splitter = new LineSplitter(
      { line: this.#readLine.bind(this), tooLong: this.#skipLongLine.bind(this) },
      this.#maxLineBytes,
    );
    this.#scanner = new EntryScanner({ entry: this.#addEntry.bind(this), skip: this.#skip.bind(this) });
  }

  /** The events that the chunk completes. */
  push(chunk: Uint8Array): AbstractEvent[] {
    if (this.#head.length < 2) this.#head += this.#decoder.decode(chunk.subarray(0, 64)).replace(/[\s\ufffd]/g, '');
    this.#splitter.push(chunk);
    return this.#events.splice(0);
  }

  /** The events on a last line that has no line feed. Throws if the log was not empty and held no entry. */
  end(isGzipDamaged: boolean): AbstractEvent[] {
    const wholeLines = this.#line;
    this.#splitter.end();
    this.#scanner.end(this.#line);
    if (isGzipDamaged) this.#skip(wholeLines + 1, 'bad_gzip', '');
    if (!this.#hasEntry && (this.#firstProblem !== null || this.#head !== '')) {
      const problem = `no log entry found (${this.#firstProblem ?? 'an empty array'}). Expected an agent's JSON or JSON Lines.`;
      throw new LogError('no_entries', this.#file, problem);
    }
    return this.#events.splice(0);
  }

  #readLine(bytes: Uint8Array, start: number, end: number): void {
    this.#line++;
    if (this.#scanner.isInDocument) {
      this.#documentBytes += end - start + 1;
      if (this.#documentBytes > this.#maxLineBytes) throw this.#documentTooLarge(`${this.#maxLineBytes} bytes`);
      if (isBlank(bytes, start, end)) return;
    } else {
      if (isBlank(bytes, start, end)) return;
      this.#documentBytes = end - start;
      this.#documentMarks = 0;
      const last = bytes[end - 1] === CARRIAGE_RETURN ? end - 1 : end;
      if (this.#isUnwanted(bytes, start, last)) return;
    }
    const text = this.#decoder.decode(bytes.subarray(start, end));
    if (text.length > this.#maxMarks || this.#scanner.isInDocument) this.#documentMarks += countMarks(text);
    if (this.#documentMarks > this.#maxMarks) this.#skipLargeLine(`${this.#maxMarks} brackets, braces and commas`);
    else this.#scanner.push(text, this.#line);
  }

  /** Only a line that looks whole is passed over, and only in what is known to be a log. */
  #isUnwanted(bytes: Uint8Array, start: number, end: number): boolean {
    if (this.#filter === null || !this.#hasEntry || bytes[start] !== OPENING_BRACE) return false;
    return bytes[end - 1] === CLOSING_BRACE && !this.#filter.mayMatch(bytes, start, end);
  }

  #skipLongLine(): void {
    this.#line++;
    this.#skipLargeLine(`${this.#maxLineBytes} bytes`);
  }

  #skipLargeLine(limit: string): void {
    const isArrayOnOneLine = !this.#hasEntry && this.#head.startsWith('[{');
    if (isArrayOnOneLine || this.#scanner.isInDocument) throw this.#documentTooLarge(limit);
    this.#firstProblem ??= `line ${this.#line}: over ${limit}`;
    this.#skip(this.#line, 'too_long', '');
  }

  #addEntry(raw: JsonObject): void {
    this.#hasEntry = true;
    if (wasCut(raw)) this.#skip(this.#line, 'too_deep', '');
    const event = this.#parser.classify(raw);
    if (this.#options.types?.includes(event.type) === false) return;
    if (this.#sink === undefined) this.#events.push(event);
    else this.#sink.add(event);
  }

  #skip(line: number, reason: SkipReason, text: string): void {
    this.#firstProblem ??= `line ${line}: ${reason}`;
    this.#options.onSkipped?.({ file: this.#file, line, reason, excerpt: text.slice(0, EXCERPT_LENGTH) });
  }

  #documentTooLarge(limit: string): LogError {
    const advice = "Raise maxLineBytes, or write one entry per line (jq -c '.[]').";
    const problem = `the JSON document is larger than ${limit}. ${advice}`;
    return new LogError('document_too_large', this.#file, problem);
  }
}

/** Told from the bytes, since decoding a line and searching it for decoration costs as much for an empty one. */
function isBlank(bytes: Uint8Array, start: number, end: number): boolean {
  for (let index = start; index < end; index++) {
    const byte = bytes[index];
    if (byte !== 0x20 && byte !== 0x09 && byte !== CARRIAGE_RETURN) return false;
  }
  return true;
}
