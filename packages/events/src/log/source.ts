import type { AbstractEvent } from '../events/abstract-event.js';
import type { ExpansionLimit } from './expansion.js';
import type { SkippedLine } from './options.js';

/** One file's worth of bytes. */
export interface LogSource {
  readonly name: string;
  readonly chunks: AsyncIterable<Uint8Array>;
  /** Unpacks zstd, where the platform can. */
  readonly unzstd?: (chunks: AsyncIterable<Uint8Array>, limit: ExpansionLimit) => AsyncIterable<Uint8Array>;
}

/** Takes a source's entries as they are found. */
export interface EventSink {
  add(event: AbstractEvent): void;
}

/** Makes one value of a source's entries. */
export interface SourceReducer<Value> extends EventSink {
  end(): Value;
}

/** A source that has been reduced already, by another thread or an earlier run. */
export interface Reduced {
  readonly name: string;
  readonly value: unknown;
  readonly skipped: readonly SkippedLine[];
}
