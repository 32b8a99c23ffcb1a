const LINE_FEED = 0x0a;
/** The buffer for a line that spans chunks is used again, unless a rare long line made it larger than this. */
const KEPT_BUFFER_BYTES = 1024 * 1024;
const NO_BYTES = new Uint8Array(0);

/** Where a {@link LineSplitter} delivers. */
export interface LineSink {
  /** A whole line, without its line feed, is `bytes[start..end)`. The range is valid only during the call. */
  line(bytes: Uint8Array, start: number, end: number): void;
  /** Called once for a line, as soon as it passes the limit. None of that line is kept or delivered. */
  tooLong(): void;
}

/**
 * Cuts a byte stream into lines at 0x0A alone, in linear time. No UTF-8 character contains that byte,
 * so each line can be decoded by itself, and U+2028 stays inside its line.
 */
export class LineSplitter {
  readonly #sink: LineSink;
  readonly #maxLineBytes: number;
  #held: Uint8Array = NO_BYTES;
  #heldBytes = 0;
  #discarding = false;

  constructor(sink: LineSink, maxLineBytes: number) {
    this.#sink = sink;
    this.#maxLineBytes = maxLineBytes;
  }

  /** Delivers each line that the chunk completes. The caller may reuse the chunk afterwards. */
  push(chunk: Uint8Array): void {
    let start = 0;
    for (let end = findLineEnd(chunk, 0); end !== -1; end = findLineEnd(chunk, start)) {
      if (this.#heldBytes === 0 && !this.#discarding && end - start <= this.#maxLineBytes) {
        this.#sink.line(chunk, start, end);
      } else {
        this.#hold(chunk.subarray(start, end));
        this.end();
      }
      start = end + 1;
    }
    if (start < chunk.length) this.#hold(chunk.subarray(start));
  }

  /** Delivers a last line that has no line feed. */
  end(): void {
    this.#discarding = false;
    if (this.#heldBytes === 0) return;
    const [line, length] = [this.#held, this.#heldBytes];
    this.#release();
    this.#sink.line(line, 0, length);
  }

  #hold(piece: Uint8Array): void {
    if (this.#discarding) return;
    const length = this.#heldBytes + piece.length;
    if (length > this.#maxLineBytes) {
      this.#release();
      this.#discarding = true;
      this.#sink.tooLong();
      return;
    }
    if (length > this.#held.length) {
      const larger = new Uint8Array(Math.min(2 * length, this.#maxLineBytes));
      larger.set(this.#held.subarray(0, this.#heldBytes));
      this.#held = larger;
    }
    this.#held.set(piece, this.#heldBytes);
    this.#heldBytes = length;
  }

  #release(): void {
    if (this.#held.length > KEPT_BUFFER_BYTES) this.#held = NO_BYTES;
    this.#heldBytes = 0;
  }
}

/** A search is a call into native code, which an empty line is spared. */
function findLineEnd(chunk: Uint8Array, start: number): number {
  return start < chunk.length && chunk[start] === LINE_FEED ? start : chunk.indexOf(LINE_FEED, start);
}
