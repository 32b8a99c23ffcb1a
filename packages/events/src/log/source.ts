import type { AbstractEvent } from '../events/abstract-event.js';
import type { ExpansionLimit } from './expansion.js';
import type { SkippedLine } from './options.js';

/** One file's worth of bytes. */
export interface LogSource {
  readonly name: string;
  readonly chunks: AsyncIterable<Uint8Array>;
  /** Unpacks zstd, where the platform can. */
  readonly unzstd?: (chunks: AsyncIterable<Uint8Array>, limit: ExpansionLimit) => AsyncIterable<Uint8Array>;
  /** Keeps what a {@link SourceReducer} made of the source, for as long as the source is unchanged. */
  readonly cache?: { load(): Reduced | null; save(reduced: Reduced): void };
}

/** Takes a source's entries as they are found. */
export interface EventSink {
  /** Is offered each line as `bytes[start..end)`, and says whether it took it as one sound entry, unparsed. */
  addLine(bytes: Uint8Array, start: number, end: number): boolean;
  /** Gets each entry that `addLine` did not take. */
  add(event: AbstractEvent): void;
}

/** Makes one value of a source's entries. */
export interface SourceReducer<Value> extends EventSink {
  end(): Value;
}

/** The value that was made of a source, and the source's damaged lines without their text. */
export interface Reduced {
  readonly value: unknown;
  readonly skipped: readonly Pick<SkippedLine, 'line' | 'reason'>[];
}
