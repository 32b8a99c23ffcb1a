import { setImmediate } from 'node:timers/promises';
import type { LogSource } from '../log/source.js';

/** After so many bytes the event loop gets a turn, which synchronous reads would not give it. */
const TURN_BYTES = 4 * 1024 * 1024;

/** Counts the bytes of all the logs that one iteration reads. */
export class Progress {
  readonly #onProgress: ((bytesRead: number) => void) | undefined;
  #bytesRead = 0;
  #reported = 0;

  constructor(onProgress?: (bytesRead: number) => void) {
    this.#onProgress = onProgress;
  }

  /** Says whether the event loop is due a turn. */
  add(bytes: number): boolean {
    const isDue = (this.#bytesRead % TURN_BYTES) + bytes >= TURN_BYTES;
    this.#bytesRead += bytes;
    this.#reported = Math.max(this.#reported, this.#bytesRead);
    this.#onProgress?.(this.#reported);
    return isDue;
  }

  /** Takes back bytes that will be read again. What is reported never falls. */
  takeBack(bytes: number): void {
    this.#bytesRead -= bytes;
  }

  /** The source, with its bytes counted as they are read. */
  track(source: LogSource): LogSource {
    return { ...source, chunks: this.#count(source.chunks) };
  }

  async *#count(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
    for await (const chunk of chunks) {
      if (this.add(chunk.length)) await setImmediate();
      yield chunk;
    }
  }
}
