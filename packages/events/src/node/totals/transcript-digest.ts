import { EventParser } from '../../events/event-parser.js';
import { isClaudeEntry } from '../../formats/claude/entries.js';
import { parseObject } from '../../json.js';
import { type LineSink, LineSplitter } from '../../line-splitter.js';
import { DEFAULT_MAX_LINE_BYTES, MIN_BYTES_PER_MARK } from '../../log/options.js';
import { wasCut } from '../../nesting.js';
import { ClaudeUsageReader } from '../../summary/claude/usage-reader.js';
import type { Digest, LoggedSession } from '../../summary/digest.js';
import { DigestWriter } from '../../summary/digest-writer.js';
import { hashId } from '../../summary/ids.js';
import { OrdinaryLines } from './ordinary-lines.js';

/** No shorter line can have too many values. */
const MAX_LINE_BYTES = DEFAULT_MAX_LINE_BYTES / MIN_BYTES_PER_MARK;

/**
 * Makes the digest of a log that is Claude Code's and sound, with an entry on every line, as most are. It gives up on any
 * other, and so needs neither the other formats nor the code that finds entries among damage.
 */
export class TranscriptDigest implements LineSink {
  readonly #digest = new DigestWriter();
  readonly #usual = new ClaudeUsageReader(this.#digest);
  readonly #ordinary = new OrdinaryLines(this.#digest);
  readonly #splitter = new LineSplitter(this, MAX_LINE_BYTES);
  /** The conversation whose ordinary lines can take the short way. */
  #session: LoggedSession | null = null;
  /** Whether an entry was one that only Claude Code writes. */
  #isKnown = false;
  #hasGivenUp = false;

  /** Takes the next bytes, and says whether the log is still such a one. */
  push(chunk: Buffer): boolean {
    this.#splitter.push(chunk);
    return !this.#hasGivenUp;
  }

  /** `null` if the log was not such a one. */
  end(): Digest | null {
    this.#splitter.end();
    return this.#hasGivenUp || !this.#isKnown ? null : this.#digest.end(false);
  }

  line(given: Uint8Array, start: number, end: number): void {
    if (this.#hasGivenUp) return;
    const bytes = given instanceof Buffer ? given : Buffer.from(given.buffer, given.byteOffset, given.length);
    if (this.#session === null || !this.#ordinary.add(bytes, start, end, this.#session))
      this.#addLine(bytes.toString('utf8', start, end));
  }

  tooLong(): void {
    this.#hasGivenUp = true;
  }

  #addLine(text: string): void {
    const entry = parseObject(text);
    // Of the other formats only Gemini CLI's header and Copilot CLI's result have a `sessionId`.
    const isOfTranscript =
      typeof entry?.sessionId === 'string' && typeof entry.type === 'string' && entry.type !== 'result';
    this.#hasGivenUp = entry === null || wasCut(entry) || !(isClaudeEntry(entry) || isOfTranscript);
    if (entry === null || this.#hasGivenUp) return;
    this.#isKnown ||= isClaudeEntry(entry);
    const event = new EventParser().classify(entry);
    const time = event.timestamp?.getTime() ?? null;
    this.#digest.addEntry(hashId(event.uuid), time);
    this.#usual.read(event, time);
    const session = this.#digest.lastSession;
    const hasBegun = session?.kind === 'stored' && session.project !== null && session.openedAt < Infinity;
    this.#session = hasBegun && !this.#usual.needsEveryEntry && hashId(session.id) > 0 ? session : null;
  }
}
