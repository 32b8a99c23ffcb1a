// Bundled at build time: the one function is a few lines, and the package that holds it is 440 KB.
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { LogError } from './log-error.js';
import type { LogSource } from './source.js';

type Chunks = AsyncIterable<Uint8Array>;

const MARK_BYTES = 3;
// Small, since one slice is inflated whole, and can grow a thousandfold.
const GZIP_SLICE_BYTES = 16 * 1024;

/** The UTF-8 bytes of a file that may be compressed, or saved as UTF-16. */
export async function* unpack({ name, chunks, unzstd }: LogSource, onBadGzip: () => void): Chunks {
  let [textHead, text] = await peek(chunks);
  if (textHead[0] === 0x1f && textHead[1] === 0x8b) {
    [textHead, text] = await peek(gunzip(text, onBadGzip));
  } else if (textHead[0] === 0x28 && textHead[1] === 0xb5 && textHead[2] === 0x2f) {
    [textHead, text] = await peek(unzstd?.(text) ?? refuseZstd(name, text));
  }
  const encoding = getBOMEncoding(textHead) ?? 'utf-8';
  yield* encoding === 'utf-8' ? text : transcode(text, encoding);
}

/** Throws from inside a loop over the chunks, since leaving that loop closes the input. */
async function* refuseZstd(name: string, chunks: Chunks): Chunks {
  const problem =
    'this is compressed with zstd (.zst). Unpack it with `zstd -d`, or read the file on Node 22.15 or later.';
  for await (const chunk of chunks) {
    if (chunk.length > 0) throw new LogError('unreadable', name, problem);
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
    head.push(...value.subarray(0, MARK_BYTES));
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
async function* gunzip(chunks: Chunks, onBadGzip: () => void): Chunks {
  const { readable, writable } = new DecompressionStream('gzip');
  const inflated: Uint8Array[] = [];
  const sink = new WritableStream<Uint8Array>({ write: (chunk: Uint8Array): void => void inflated.push(chunk) });
  const finished = succeeds(readable.pipeTo(sink));
  const writer = writable.getWriter();
  try {
    for await (const slice of slicesOf(chunks)) {
      if (!(await Promise.race([succeeds(writer.write(slice)), finished.then(() => false)]))) break;
      yield* inflated.splice(0);
    }
  } finally {
    void succeeds(writer.close());
  }
  if (!(await finished)) onBadGzip();
  yield* inflated;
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
