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
  /** Opens the sources for totals, with those that it can reduce in a quicker way already reduced. */
  readonly openReduced?: () => AsyncIterable<LogSource | Reduced>;
  /** Whether totals go on without a source that only a later Node can read. */
  readonly canLeaveOut?: boolean;
}

// The events of one slice are all alive at once, so a large chunk is taken in parts.
const SLICE_BYTES = 128 * 1024;
const HARMLESS_REASONS: readonly SkipReason[] = ['not_json', 'joined', 'too_deep'];

let unpacker: typeof import('./unpack.js') | undefined;

/** Reads sources one after another, as one log. */
export class LogReader implements Log {
  skippedLines = 0;
  hasLostEntries = false;
  /** The errors of the sources that the latest totals left out, since only a later Node can read them. */
  unreadLogs: LogError[] = [];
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

  /**
   * Reads the log as one value for each source, which spares a promise for each event and can be cached.
   * @param isBuiltIn - Whether the reducer is the one whose values the cache and the threads give.
   */
  async *reduceEach<Value>(
    createReducer: (name: string) => SourceReducer<Value> | Promise<SourceReducer<Value>>,
    isBuiltIn: boolean = true,
  ): AsyncIterable<[name: string, value: Value]> {
    this.#reset();
    for await (const source of (isBuiltIn && this.#options.openReduced?.()) || this.#openSources()) {
      if ('value' in source) for (const skipped of source.skipped) this.#countSkipped(skipped);
      yield [
        source.name,
        'value' in source ? (source.value as Value) : await this.#reduce(source, await createReducer(source.name)),
      ];
    }
  }

  #reset(): void {
    this.skippedLines = 0;
    this.hasLostEntries = false;
    this.unreadLogs = [];
  }

  async *#readSources(): AsyncGenerator<AbstractEvent[], void> {
    for (const source of this.#openSources()) {
      try {
        yield* this.#readSource(source);
      } catch (error) {
        this.#reportOrThrow(error);
      }
    }
  }

  async #reduce<Value>(source: LogSource, reducer: SourceReducer<Value>): Promise<Value> {
    try {
      for await (const _ of this.#readSource(source, reducer));
    } catch (error) {
      const isLeftOut = this.#options.canLeaveOut === true && error instanceof LogError && error.neededNode !== null;
      if (isLeftOut) this.unreadLogs.push(error);
      this.#reportOrThrow(error, isLeftOut);
    }
    return reducer.end();
  }

  async *#readSource(source: LogSource, sink?: EventSink): AsyncGenerator<AbstractEvent[], void> {
    this.sourceName = source.name;
    // Loaded here, so that a host that only drives a CLI never imports the decoder.
    unpacker ??= await import('./unpack.js');
    const { unpack } = unpacker;
    const parser = new LogParser(source.name, { ...this.#options, onSkipped: this.#countSkipped.bind(this) }, sink);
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

  #reportOrThrow(error: unknown, canGoOn: boolean = false): void {
    if (!(error instanceof LogError) || (this.#options.onError === undefined && !canGoOn)) throw error;
    this.hasLostEntries = true;
    this.#options.onError?.(error);
  }

  #countSkipped(skipped: SkippedLine): void {
    this.skippedLines++;
    this.hasLostEntries ||= !HARMLESS_REASONS.includes(skipped.reason);
    this.#options.onSkipped?.(skipped);
  }
}
