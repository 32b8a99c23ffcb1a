import { constants, gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readLog, summarize } from '../src/index.js';
import { assistant, jsonl, read, STREAM, text } from './support.js';

const [A, B, C, D] = STREAM;
const [a, b, c, d] = STREAM.map((entry) => JSON.stringify(entry));

test.each([
  ['a warning', 'Warning: low disk', [], 'not_json'],
  ['a warning that quotes an object', 'API Error: 529 {"type":"error","error":{}}', [], 'not_json'],
  ['a warning before an entry', `Warning: low disk${b}`, [B], 'not_json'],
  ['a warning after an entry', `${b}Warning: low disk`, [B], 'malformed'],
  ['two entries', b + c, [B, C], 'joined'],
  ['the start of an entry', b.slice(0, 50), [], 'malformed'],
  ['the end of an entry', b.slice(30), [], 'malformed'],
  ['half an entry and two whole ones', b.slice(0, 70) + b + c, [B, C], 'malformed'],
  ['NULs', '\0'.repeat(50), [], 'nul_bytes'],
  ['NULs between entries', `${b}\0\0${b.slice(0, 9)}\0\0${c}`, [B, C], 'nul_bytes'],
  ['too many bytes', JSON.stringify({ type: 'user', text: 'x'.repeat(1000) }), [], 'too_long'],
])('a line with %s is reported, and costs no other', async (_, line, recovered, reason) => {
  expect(await read(`${a}\n${line}\n${d}\n`, { maxLineBytes: 1000 })).toEqual({
    entries: [A, ...recovered, D],
    skipped: [[2, reason]],
  });
});

test('an entry cut at any point yields no false entry, and does not hide the next', async () => {
  const nested = assistant({ type: 'message', content: [text('{}')] }, { uuid: 'u' });
  const line = JSON.stringify({ type: 'progress', data: { message: nested }, sessionId: 's' });
  for (let length = 1; length < line.length; length++) {
    const half = line.slice(0, length);
    for (const rest of [`\n${d}`, d]) {
      expect(await read(`${a}\n${half}${rest}`), half).toEqual({ entries: [A, D], skipped: [[2, 'malformed']] });
    }
    expect(await read(`${a}\n${half}`), half).toEqual({ entries: [A], skipped: [[2, 'malformed']] });
  }
});

test.each([undefined, 2])(
  'an array cut at any point keeps its whole entries, and says so (indent %s)',
  async (indent) => {
    const document = JSON.stringify([A, B], null, indent);
    for (let length = JSON.stringify([A], null, indent).length; length < document.lastIndexOf('}'); length++) {
      const { entries, skipped } = await read(document.slice(0, length));
      expect([entries, skipped.map(([, reason]) => reason)], document.slice(0, length)).toEqual([[A], ['malformed']]);
    }
  },
);

test('damage inside an indented document costs one entry', async () => {
  const document = JSON.stringify(STREAM, null, 2).replace('"default"', 'default');
  expect(await read(document)).toEqual({ entries: [B, C, D], skipped: [[2, 'malformed']] });
  const cut = JSON.stringify(A, null, 2).slice(0, 30);
  expect(await read(`${cut}\n${JSON.stringify(B, null, 2)}`)).toEqual({ entries: [B], skipped: [[1, 'malformed']] });
});

test.each([5_000, 50_000, 70_000])(
  'a gzip file cut at %i bytes gives all but what its last byte adds',
  async (size) => {
    const entries = Array.from({ length: 30_000 }, (_, index) => ({ type: 'user', index }));
    const cut = gzipSync(jsonl(entries)).subarray(0, size);
    const wholeLines =
      gunzipSync(cut.subarray(0, -1), { finishFlush: constants.Z_SYNC_FLUSH }).toString().split('\n').length - 1;
    const { entries: kept, skipped } = await read(cut);
    expect(kept.length).toBeGreaterThanOrEqual(wholeLines);
    expect(skipped.at(-1)).toEqual([kept.length + 1, 'bad_gzip']);
  },
);

test('a filter still reports warnings and cut lines', async () => {
  expect(await read(`${a}\nWarning\n${b.slice(0, 20)}\n${d}`, { types: ['result'] })).toEqual({
    entries: [D],
    skipped: [
      [2, 'not_json'],
      [3, 'malformed'],
    ],
  });
});

test('a summary counts skipped lines, and is a lower bound only if an entry may be lost', async () => {
  expect(await summarize(readLog(`Warning\n${a}${d}`))).toMatchObject({ skippedLines: 2, isLowerBound: false });
  expect(await summarize(readLog(`${a}\n{"ty`))).toMatchObject({ skippedLines: 1, isLowerBound: true });
});
