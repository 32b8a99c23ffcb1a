import { checkOptions, type OptionRules, optionRules } from '../check-options.js';
import { type Log, LogReader } from './log.js';
import { LOG_RULES, type LogOptions } from './options.js';

/** The part of a web `ReadableStream` that is needed. Not every browser's can be iterated. */
interface WebStream {
  getReader(): { read(): Promise<{ done: boolean; value?: Uint8Array }>; cancel(): Promise<void> };
}

/** A Node or web stream, a `Blob` or `File`, chunks, or the whole log as bytes or text. */
export type LogInput =
  | AsyncIterable<Uint8Array | string>
  | Iterable<Uint8Array | string>
  | WebStream
  | {
      /** Opens the log's bytes as a web stream, as a `Blob` or a `File` does. */
      stream(): WebStream;
    }
  | Uint8Array
  | ArrayBuffer
  | string;

/** How to read a log that is not a file. */
export interface ReadLogOptions extends LogOptions {
  /** What errors and `onSkipped` call the log. By default a `File`'s name, or `input`. */
  readonly name?: string;
}

const RULES: OptionRules<ReadLogOptions> = { ...LOG_RULES, name: optionRules.text };

/** Reads a stream-json capture, a transcript or a JSON document. Leaving the loop early closes the input. */
export function readLog(input: LogInput, options: ReadLogOptions = {}): Log {
  checkOptions('readLog', options, RULES);
  const name = options.name ?? (typeof File === 'function' && input instanceof File ? input.name : 'input');
  const chunks = chunksOf(input);
  // A Node stream may fail before the first read, which then throws that error. With no listener, the host would crash.
  (input as { on?(event: 'error', listener: () => void): unknown }).on?.('error', () => {});
  let isConsumed = false;
  return new LogReader(() => {
    if (isConsumed) throw new TypeError(`${name} has been read already. Call readLog again with a new stream.`);
    isConsumed = true;
    return [{ name, chunks: toBytes(chunks) }];
  }, options);
}

function chunksOf(input: LogInput): AsyncIterable<unknown> | Iterable<unknown> {
  if (typeof input === 'string' || ArrayBuffer.isView(input)) return [input];
  if (input instanceof ArrayBuffer) return [new Uint8Array(input)];
  if (typeof input === 'object' && input !== null) {
    if ('getReader' in input) return readWebStream(input);
    if (Symbol.asyncIterator in input || Symbol.iterator in input) return input;
    if ('stream' in input) return readWebStream(input.stream());
  }
  throw new TypeError(`readLog needs a stream, a Blob, bytes or text, not ${String(input)}.`);
}

async function* readWebStream(stream: WebStream): AsyncIterable<unknown> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel();
  }
}

async function* toBytes(chunks: AsyncIterable<unknown> | Iterable<unknown>): AsyncIterable<Uint8Array> {
  const encoder = new TextEncoder();
  // Text may be cut between the two halves of a surrogate pair.
  let half = '';
  for await (const chunk of chunks) {
    if (typeof chunk === 'string') {
      const text = half + chunk;
      half = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : '';
      yield encoder.encode(text.slice(0, text.length - half.length));
    } else if (ArrayBuffer.isView(chunk)) {
      yield chunk as Uint8Array;
    } else {
      throw new TypeError(`readLog needs chunks of bytes or text, not ${String(chunk)}.`);
    }
  }
}
