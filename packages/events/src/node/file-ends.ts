import { open } from 'node:fs/promises';
import { type JsonObject, parseObject } from '../json.js';
import { type Log, LogReader } from '../log/log.js';
import { readChunks } from './file-chunks.js';
import { unzstdOf } from './zstd.js';

// Room for a first prompt with several images.
const HEAD_BYTES = 4 * 1024 * 1024;
const STEP_BYTES = 8 * 1024;
const TAIL_BYTES = 32 * 1024 * 1024;
const FIRST_BLOCK_BYTES = 64 * 1024;
const BLOCK_BYTES = 1024 * 1024;
const LINE_FEED = 0x0a;

/** The start of a log, read in small steps. A file that can't be read has no events. */
export function readHead(path: string): Log {
  return new LogReader(() => [{ name: path, chunks: firstBytes(path), unzstd: unzstdOf(path) }], { onError() {} });
}

/** The entries near the end of a file whose lines hold some text, last first. A file that can't be read has none. */
export async function* readTail(path: string, text: string): AsyncIterable<JsonObject> {
  const file = await open(path).catch(() => null);
  if (file === null) return;
  try {
    const { size } = await file.stat();
    // The end of the line that the block before this one began in.
    let rest = Buffer.alloc(0);
    for (let end = size; end > 0 && size - end < TAIL_BYTES; ) {
      const start = Math.max(0, end - (end === size ? FIRST_BLOCK_BYTES : BLOCK_BYTES));
      const block = Buffer.allocUnsafe(end - start + rest.length);
      if ((await file.read(block, 0, end - start, start)).bytesRead < end - start) return;
      rest.copy(block, end - start);
      const wholeFrom = start === 0 ? 0 : block.indexOf(LINE_FEED) + 1 || block.length;
      yield* entriesHolding(block.subarray(wholeFrom), text).reverse();
      rest = block.subarray(0, wholeFrom);
      end = start;
    }
  } finally {
    await file.close();
  }
}

function entriesHolding(lines: Buffer, text: string): JsonObject[] {
  const entries: JsonObject[] = [];
  for (let at = lines.indexOf(text); at !== -1; ) {
    const end = lines.indexOf(LINE_FEED, at) + 1 || lines.length;
    const entry = parseObject(lines.toString('utf8', lines.lastIndexOf(LINE_FEED, at) + 1, end).trim());
    if (entry !== null) entries.push(entry);
    at = lines.indexOf(text, end);
  }
  return entries;
}

/** In small steps, since every line of a step is parsed. */
async function* firstBytes(path: string): AsyncIterable<Uint8Array> {
  let total = 0;
  for await (const chunk of readChunks(path)) {
    for (let start = 0; start < chunk.length; start += STEP_BYTES) yield chunk.subarray(start, start + STEP_BYTES);
    total += chunk.length;
    if (total >= HEAD_BYTES) return;
  }
}
