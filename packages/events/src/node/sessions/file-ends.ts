import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { type JsonObject, parseObject } from '../../json.js';
import { type Log, LogReader } from '../../log/log.js';
import { readChunksSync } from '../file-chunks.js';
import { stampOf } from '../file-stamp.js';
import { unzstdOf } from '../zstd.js';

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
export function* readTail(path: string, text: string): Iterable<JsonObject> {
  const file = openIfPossible(path);
  if (file === null) return;
  try {
    const { size } = fstatSync(file);
    // The end of the line that the block before this one began in.
    let rest = Buffer.alloc(0);
    for (let end = size; end > 0 && size - end < TAIL_BYTES; ) {
      const start = Math.max(0, end - (end === size ? FIRST_BLOCK_BYTES : BLOCK_BYTES));
      const block = Buffer.allocUnsafe(end - start + rest.length);
      if (readSync(file, block, 0, end - start, start) < end - start) return;
      rest.copy(block, end - start);
      const wholeFrom = start === 0 ? 0 : block.indexOf(LINE_FEED) + 1 || block.length;
      yield* entriesHolding(block.subarray(wholeFrom), text);
      rest = block.subarray(0, wholeFrom);
      end = start;
    }
  } finally {
    closeSync(file);
  }
}

function openIfPossible(path: string): number | null {
  try {
    return isRegularFile(path) ? openSync(path, 'r') : null;
  } catch {
    return null;
  }
}

/** Opening a pipe would wait for its writer. */
function isRegularFile(path: string): boolean {
  return stampOf([path]) !== null;
}

/** Last first, and parsed only when asked for. */
function* entriesHolding(lines: Buffer, text: string): Iterable<JsonObject> {
  const places: number[] = [];
  for (let at = lines.indexOf(text); at !== -1; at = lines.indexOf(text, endOfLine(lines, at))) places.push(at);
  for (const at of places.reverse()) {
    const entry = parseObject(
      lines.toString('utf8', lines.lastIndexOf(LINE_FEED, at) + 1, endOfLine(lines, at)).trim(),
    );
    if (entry !== null) yield entry;
  }
}

function endOfLine(lines: Buffer, from: number): number {
  return lines.indexOf(LINE_FEED, from) + 1 || lines.length;
}

/** In small steps, since every line of a step is parsed. */
async function* firstBytes(path: string): AsyncIterable<Uint8Array> {
  if (!isRegularFile(path)) return;
  let total = 0;
  for (const chunk of readChunksSync(path, Buffer.allocUnsafeSlow(FIRST_BLOCK_BYTES))) {
    for (let start = 0; start < chunk.length; start += STEP_BYTES) yield chunk.subarray(start, start + STEP_BYTES);
    total += chunk.length;
    if (total >= HEAD_BYTES) return;
  }
}
