const LINE_FEED = 0x0a;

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
  #pieces: Uint8Array[] = [];
  #heldBytes = 0;
  #discarding = false;

  constructor(sink: LineSink, maxLineBytes: number) {
    this.#sink = sink;
    this.#maxLineBytes = maxLineBytes;
  }

  /** Delivers each line that the chunk completes. The caller may reuse the chunk afterwards. */
  push(chunk: Uint8Array): void {
    let start = 0;
    for (let end = chunk.indexOf(LINE_FEED); end !== -1; end = chunk.indexOf(LINE_FEED, start)) {
      if (this.#heldBytes === 0 && !this.#discarding && end - start <= this.#maxLineBytes) {
        this.#sink.line(chunk, start, end);
      } else {
        this.#hold(chunk.subarray(start, end));
        this.end();
      }
      start = end + 1;
    }
    if (start < chunk.length) this.#hold(new Uint8Array(chunk.subarray(start)));
  }

  /** Delivers a last line that has no line feed. */
  end(): void {
    this.#discarding = false;
    if (this.#heldBytes === 0) return;
    const line = new Uint8Array(this.#heldBytes);
    let offset = 0;
    for (const piece of this.#pieces) {
      line.set(piece, offset);
      offset += piece.length;
    }
    this.#release();
    this.#sink.line(line, 0, line.length);
  }

  #hold(piece: Uint8Array): void {
    if (this.#discarding) return;
    this.#pieces.push(piece);
    this.#heldBytes += piece.length;
    if (this.#heldBytes <= this.#maxLineBytes) return;
    this.#release();
    this.#discarding = true;
    this.#sink.tooLong();
  }

  #release(): void {
    this.#pieces = [];
    this.#heldBytes = 0;
  }
}
