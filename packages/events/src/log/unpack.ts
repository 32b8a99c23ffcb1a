import { encodingOf } from '../text-encoding.js';
import { DATABASE_HEADER_BYTES, isDatabase } from './database-header.js';
import { ExpansionLimit } from './expansion.js';
import { LogError } from './log-error.js';
import type { LogSource } from './source.js';

type Chunks = AsyncIterable<Uint8Array>;

const MARK_BYTES = 3;
// Small, since one slice is inflated whole, and can grow a thousandfold.
const GZIP_SLICE_BYTES = 16 * 1024;
const ZSTD_NODE = '22.15';
const NO_ZSTD = `this is compressed with zstd (.zst). Unpack it with \`zstd -d\`, or read the file on Node ${ZSTD_NODE} or later.`;
const NO_DATABASE = 'this is a SQLite database, which can only be read as a file of its own, by its path.';
const PACKED_TWICE = 'this is compressed twice. Unpack it once first.';

/** The UTF-8 bytes of a file that may be compressed, or saved as UTF-16. */
export async function* unpack({ name, chunks, unzstd }: LogSource, onBadGzip: () => void): Chunks {
  let [textHead, text] = await peek(chunks);
  if (isGzip(textHead)) {
    [textHead, text] = await peek(gunzip(text, new ExpansionLimit(name), onBadGzip));
  } else if (isZstd(textHead)) {
    [textHead, text] = await peek(unzstd?.(text, new ExpansionLimit(name)) ?? refuse(name, NO_ZSTD, text, ZSTD_NODE));
  }
  if (isGzip(textHead) || isZstd(textHead)) text = refuse(name, PACKED_TWICE, text);
  else if (isDatabase(textHead)) text = refuse(name, NO_DATABASE, text);
  const encoding = encodingOf(textHead);
  yield* encoding === 'utf-8' ? text : transcode(text, encoding);
}

function isGzip(head: Uint8Array): boolean {
  return head[0] === 0x1f && head[1] === 0x8b;
}

function isZstd(head: Uint8Array): boolean {
  return head[0] === 0x28 && head[1] === 0xb5 && head[2] === 0x2f;
}

/** Throws from inside a loop over the chunks, since leaving that loop closes the input. */
async function* refuse(name: string, problem: string, chunks: Chunks, neededNode?: string): Chunks {
  for await (const chunk of chunks) {
    if (chunk.length > 0) throw new LogError('unreadable', name, problem, { neededNode });
    yield chunk;
  }
}

/** The first bytes, and then all the chunks again. */
async function peek(chunks: Chunks): Promise<[Uint8Array, Chunks]> {
  const iterator = chunks[Symbol.asyncIterator]();
  const head: number[] = [];
  const taken: Uint8Array[] = [];
  while (head.length < MARK_BYTES) {
    const { done, value } = await iterator.next();
    if (done) break;
    head.push(...value.subarray(0, DATABASE_HEADER_BYTES));
    // The source may reuse a chunk once it is asked for the next.
    taken.push(head.length < MARK_BYTES ? Uint8Array.from(value) : value);
  }
  async function* replay(): Chunks {
    try {
      yield* taken;
      yield* { [Symbol.asyncIterator]: (): AsyncIterator<Uint8Array> => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return [Uint8Array.from(head), replay()];
}

async function* transcode(chunks: Chunks, encoding: string): Chunks {
  const decoder = new TextDecoder(encoding);
  const encoder = new TextEncoder();
  for await (const chunk of chunks) yield encoder.encode(decoder.decode(chunk, { stream: true }));
  yield encoder.encode(decoder.decode());
}

/** Takes output as soon as there is any, since a web stream that fails drops what it still holds. */
async function* gunzip(chunks: Chunks, limit: ExpansionLimit, onBadGzip: () => void): Chunks {
  const { readable, writable } = new DecompressionStream('gzip');
  const inflated: Uint8Array[] = [];
  const sink = new WritableStream<Uint8Array>({ write: (chunk: Uint8Array): void => void inflated.push(chunk) });
  const finished = succeeds(readable.pipeTo(sink));
  const writer = writable.getWriter();
  let packedBytes = 0;

  // All is checked before any is given, so that a refusal does not wait for the reading.
  function takeInflated(): Uint8Array[] {
    for (const chunk of inflated) limit.check(chunk, packedBytes);
    return inflated.splice(0);
  }

  try {
    for await (const slice of slicesOf(chunks)) {
      packedBytes += slice.length;
      if (!(await Promise.race([succeeds(writer.write(slice)), finished.then(() => false)]))) break;
      yield* takeInflated();
    }
  } finally {
    void succeeds(writer.close());
  }
  if (!(await finished)) onBadGzip();
  yield* takeInflated();
}

/** The last byte goes alone, since Node drops the output of the last write when the data is cut short. */
async function* slicesOf(chunks: Chunks): Chunks {
  let lastByte: Uint8Array | null = null;
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += GZIP_SLICE_BYTES) {
      const slice = chunk.subarray(start, start + GZIP_SLICE_BYTES);
      if (lastByte !== null) yield lastByte;
      if (slice.length > 1) yield new Uint8Array(slice.subarray(0, -1));
      lastByte = new Uint8Array(slice.subarray(-1));
    }
  }
  if (lastByte !== null) yield lastByte;
}

function succeeds(promise: Promise<unknown>): Promise<boolean> {
  return promise.then(
    () => true,
    () => false,
  );
}
