import type { AbstractEvent } from '../events/abstract-event.js';
import { flatten } from './flatten.js';
import { LogError } from './log-error.js';
import { LogParser } from './log-parser.js';
import type { LogOptions, SkippedLine, SkipReason } from './options.js';
import type { EventSink, LogSource, Reduced, SourceReducer } from './source.js';

/** The events of a log, read as they are iterated. The other fields describe the latest iteration so far. */
export interface Log extends AsyncIterable<AbstractEvent> {
  /** How many times `onSkipped` was due. */
  readonly skippedLines: number;
  /** Whether damage may have cost an entry. Warnings and recovered lines cost none. */
  readonly hasLostEntries: boolean;
}

interface ReaderOptions extends LogOptions {
  readonly onError?: (error: LogError) => void;
  /** Ends the iteration, without a report on the line that was still being written. */
  readonly signal?: AbortSignal;
}

// The events of one slice are all alive at once, so a large chunk is taken in parts.
const SLICE_BYTES = 128 * 1024;
// A source with more damaged lines is not cached, since the list of them would grow without limit.
const MAX_CACHED_SKIPS = 1000;
const HARMLESS_REASONS: readonly SkipReason[] = ['not_json', 'joined', 'too_deep'];

let unpacker: typeof import('./unpack.js') | undefined;

/** Reads sources one after another, as one log. */
export class LogReader implements Log {
  skippedLines = 0;
  hasLostEntries = false;
  /** The source that was opened last. */
  sourceName = '';
  /** Whether the log waits at its end for more, and so may never end. */
  readonly isFollowing: boolean;
  readonly #openSources: () => Iterable<LogSource>;
  readonly #options: ReaderOptions;

  constructor(openSources: () => Iterable<LogSource>, options: ReaderOptions, isFollowing: boolean = false) {
    this.isFollowing = isFollowing;
    this.#openSources = openSources;
    this.#options = options;
  }

  [Symbol.asyncIterator](): AsyncIterator<AbstractEvent> {
    this.#reset();
    return flatten(this.#readSources());
  }

  /** Reads the log as one value for each source, which spares a promise for each event and can be cached. */
  async *reduceEach<Value>(createReducer: () => SourceReducer<Value>): AsyncIterable<[name: string, value: Value]> {
    this.#reset();
    for (const source of this.#openSources()) {
      const cached = source.cache?.load();
      if (cached) {
        for (const skipped of cached.skipped) this.#countSkipped({ file: source.name, ...skipped, excerpt: '' });
        yield [source.name, cached.value as Value];
      } else {
        yield [source.name, await this.#reduce(source, createReducer())];
      }
    }
  }

  #reset(): void {
    this.skippedLines = 0;
    this.hasLostEntries = false;
  }

  async *#readSources(): AsyncGenerator<AbstractEvent[], void> {
    for (const source of this.#openSources()) {
      try {
        yield* this.#readSource(source, this.#countSkipped.bind(this));
      } catch (error) {
        this.#reportOrThrow(error);
      }
    }
  }

  async #reduce<Value>(source: LogSource, reducer: SourceReducer<Value>): Promise<Value> {
    const skipped: Reduced['skipped'][number][] = [];
    const onSkipped = (report: SkippedLine): void => {
      if (skipped.length < MAX_CACHED_SKIPS) skipped.push({ line: report.line, reason: report.reason });
      this.#countSkipped(report);
    };
    try {
      for await (const _ of this.#readSource(source, onSkipped, reducer));
    } catch (error) {
      this.#reportOrThrow(error);
      return reducer.end();
    }
    const value = reducer.end();
    if (skipped.length < MAX_CACHED_SKIPS) source.cache?.save({ value, skipped });
    return value;
  }

  async *#readSource(
    source: LogSource,
    onSkipped: (skipped: SkippedLine) => void,
    sink?: EventSink,
  ): AsyncGenerator<AbstractEvent[], void> {
    this.sourceName = source.name;
    // Loaded here, so that a host that only drives a CLI never imports the decoder.
    unpacker ??= await import('./unpack.js');
    const { unpack } = unpacker;
    const parser = new LogParser(source.name, { ...this.#options, onSkipped }, sink);
    let isGzipDamaged = false;
    const onBadGzip = (): void => {
      isGzipDamaged = true;
    };
    for await (const chunk of unpack(source, onBadGzip)) {
      // A sink keeps no events.
      const step = sink === undefined ? SLICE_BYTES : chunk.length;
      for (let start = 0; start < chunk.length; start += step) {
        if (this.#options.signal?.aborted) return;
        yield parser.push(chunk.subarray(start, start + step));
      }
    }
    if (!this.#options.signal?.aborted) yield parser.end(isGzipDamaged);
  }

  #reportOrThrow(error: unknown): void {
    if (!(error instanceof LogError) || this.#options.onError === undefined) throw error;
    this.hasLostEntries = true;
    this.#options.onError(error);
  }

  #countSkipped(skipped: SkippedLine): void {
    this.skippedLines++;
    this.hasLostEntries ||= !HARMLESS_REASONS.includes(skipped.reason);
    this.#options.onSkipped?.(skipped);
  }
}
