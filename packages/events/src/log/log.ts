import type { AbstractEvent } from '../events/abstract-event.js';
import { flatten } from './flatten.js';
import { LogError } from './log-error.js';
import { LogParser } from './log-parser.js';
import { checkOptions, type LogOptions, type SkippedLine } from './options.js';

/** The events of a log, read as they are iterated. The other fields describe the latest iteration so far. */
export interface Log extends AsyncIterable<AbstractEvent> {
  /** How many times `onSkipped` was due. */
  readonly skippedLines: number;
  /** Whether damage may have cost an entry. Warnings and recovered lines cost none. */
  readonly hasLostEntries: boolean;
}

/** One file's worth of bytes. */
export interface LogSource {
  readonly name: string;
  readonly chunks: AsyncIterable<Uint8Array>;
}

interface ReaderOptions extends LogOptions {
  readonly onError?: (error: LogError) => void;
  /** Ends the iteration, without a report on the line that was still being written. */
  readonly signal?: AbortSignal;
}

// The events of one slice are all alive at once, so a large chunk is taken in parts.
const SLICE_BYTES = 128 * 1024;

/** Reads sources one after another, as one log. */
export class LogReader implements Log {
  skippedLines = 0;
  hasLostEntries = false;
  readonly #openSources: () => Iterable<LogSource>;
  readonly #options: ReaderOptions;

  constructor(openSources: () => Iterable<LogSource>, options: ReaderOptions) {
    checkOptions(options);
    this.#openSources = openSources;
    this.#options = options;
  }

  [Symbol.asyncIterator](): AsyncIterator<AbstractEvent> {
    this.skippedLines = 0;
    this.hasLostEntries = false;
    return flatten(this.#readSources());
  }

  async *#readSources(): AsyncGenerator<AbstractEvent[], void> {
    for (const source of this.#openSources()) {
      try {
        yield* this.#readSource(source);
      } catch (error) {
        if (!(error instanceof LogError) || this.#options.onError === undefined) throw error;
        this.hasLostEntries = true;
        this.#options.onError(error);
      }
    }
  }

  async *#readSource({ name, chunks }: LogSource): AsyncGenerator<AbstractEvent[], void> {
    // Loaded here, so that a host that only drives a CLI never imports the decoder.
    const { unpack } = await import('./unpack.js');
    const parser = new LogParser(name, { ...this.#options, onSkipped: this.#countSkipped.bind(this) });
    let isGzipDamaged = false;
    const onBadGzip = (): void => {
      isGzipDamaged = true;
    };
    for await (const chunk of unpack(chunks, onBadGzip)) {
      for (let start = 0; start < chunk.length; start += SLICE_BYTES) {
        if (this.#options.signal?.aborted) return;
        yield parser.push(chunk.subarray(start, start + SLICE_BYTES));
      }
    }
    if (!this.#options.signal?.aborted) yield parser.end(isGzipDamaged);
  }

  #countSkipped(skipped: SkippedLine): void {
    this.skippedLines++;
    this.hasLostEntries ||= skipped.reason !== 'not_json' && skipped.reason !== 'joined';
    this.#options.onSkipped?.(skipped);
  }
}
