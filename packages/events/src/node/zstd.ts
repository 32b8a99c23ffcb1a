import { Readable, type Transform } from 'node:stream';
import zlib from 'node:zlib';
import type { ExpansionLimit } from '../log/expansion.js';
import { LogError } from '../log/log-error.js';
import type { LogSource } from '../log/source.js';

/** How to unpack a file's zstd, which Node can from 22.15 on. Codex compresses the rollouts that have lain idle. */
export function unzstdOf(path: string): LogSource['unzstd'] {
  const { createZstdDecompress } = zlib as { createZstdDecompress?: () => Transform & zlib.Zlib };
  if (createZstdDecompress === undefined) return undefined;
  return async function* unzstd(chunks: AsyncIterable<Uint8Array>, limit: ExpansionLimit): AsyncIterable<Uint8Array> {
    try {
      let isEmpty = true;
      const unpacker = createZstdDecompress();
      for await (const chunk of Readable.from(copies(chunks)).compose(unpacker)) {
        isEmpty = false;
        limit.check(chunk as Buffer, unpacker.bytesWritten);
        yield chunk as Buffer;
      }
      // Node reports no error for data that is cut short. A cut after the first block shows as a cut line.
      if (isEmpty) throw new Error('it is cut short');
    } catch (cause) {
      if (cause instanceof LogError) throw cause;
      throw new LogError('unreadable', path, `its zstd data is broken (${(cause as Error).message}).`, { cause });
    }
  };
}

/** A stream reads ahead, and the source reuses its buffer. */
async function* copies(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  for await (const chunk of chunks) yield Buffer.from(chunk);
}
