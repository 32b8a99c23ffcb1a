import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { LogError, readLog } from '../src/index.js';
import { collect, jsonl, read, STREAM } from './support.js';

const LINES = jsonl(STREAM);
const INDENTED = JSON.stringify(STREAM, null, 2);
const eachLine = (text, change) => text.trimEnd().split('\n').map(change).join('\n');
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

describe.each([
  ['JSON Lines', LINES],
  ['a compact array', JSON.stringify(STREAM)],
  ['an indented array', INDENTED],
  ['an array with an entry a line', `[\n${LINES.trimEnd().replaceAll('\n', ',\n')}\n]`],
  ['an array with joined braces', `[ ${STREAM.map((entry) => JSON.stringify(entry, null, '\t')).join(', ')} ]`],
  ['indented entries', STREAM.map((entry) => JSON.stringify(entry, null, 2)).join('\n')],
])('%s', (_, log) => {
  test.each([
    ['as it is', log],
    ['with CRLF', log.replaceAll('\n', '\r\n')],
    ['with a BOM', `\ufeff${log}`],
    ['with blank lines', `\n \n${log.replaceAll('\n', '\n\n')}\n\t\n`],
    ['in UTF-16LE', utf16(log.replaceAll('\n', '\r\n'))],
    ['in UTF-16BE', utf16(log).swap16()],
    ['gzipped', gzipSync(log)],
    ['gzipped in UTF-16', gzipSync(utf16(log))],
    ['gzipped in two parts', Buffer.concat([gzipSync(log.slice(0, 9)), gzipSync(log.slice(9))])],
    ['after timestamps', eachLine(log, (line) => `2026-01-02T03:04:05.1234567Z ${line}`)],
    ['after bracketed times', eachLine(log, (line) => `[03:04:05] ${line}`)],
    ['after a job, a step and a time', eachLine(log, (line) => `test\tRun it\t2026-01-02T03:04:05Z ${line}`)],
    ['after a service name', eachLine(log, (line) => `agent-1  | ${line}`)],
    ['in colour', eachLine(log, (line) => `\x1b[36;1m${line}\x1b[0m`)],
  ])('gives the same events %s', async (_, saved) => {
    expect(await read(saved)).toEqual({ entries: STREAM, skipped: [] });
    expect(await read(saved, { types: ['result'] })).toEqual({ entries: [STREAM[3]], skipped: [] });
  });

  test('reports the warnings around it', async () => {
    const { entries, skipped } = await read(`[warn] config {\n${log.trimEnd()}\nbye`);
    expect(entries).toEqual(STREAM);
    expect(skipped).toEqual([
      [1, 'not_json'],
      [log.trimEnd().split('\n').length + 2, 'not_json'],
    ]);
  });
});

test.each([
  ['a Node stream', () => Readable.from([Buffer.from(LINES)])],
  ['a Node stream of text', () => Readable.from([LINES.slice(0, 5), LINES.slice(5)])],
  ['text cut inside a character', () => LINES.split('')],
  ['a web stream', () => new Response(LINES).body],
  ['a Blob', () => new Blob([LINES])],
  ['an ArrayBuffer', () => new TextEncoder().encode(LINES).buffer],
])('reads %s', async (_, open) => {
  expect(await collect(readLog(open()))).toEqual(STREAM);
});

test('keeps a header that has no type', async () => {
  expect((await read(`{"capture":1}\n${LINES}`)).entries).toEqual([{ capture: 1 }, ...STREAM]);
});

test.each([
  ['plain', Buffer.from(LINES)],
  ['gzipped', gzipSync(LINES)],
])('closes a %s input when the loop is left', async (_, bytes) => {
  let isClosed = false;
  function* endless() {
    try {
      for (;;) yield bytes;
    } finally {
      isClosed = true;
    }
  }
  for await (const _ of readLog(endless())) break;
  expect(isClosed).toBe(true);
});

test('answers overlapping calls of next in order', async () => {
  const iterator = readLog(LINES.split(/(?<=\n)/))[Symbol.asyncIterator]();
  const results = await Promise.all([...STREAM, null].map(() => iterator.next()));
  expect(results.map(({ value }) => value?.raw)).toEqual([...STREAM, undefined]);
});

describe('errors', () => {
  test.each(['', '\n \n', '\ufeff'])('an empty log, %j, is none', async (log) => {
    expect(await read(log)).toEqual({ entries: [], skipped: [] });
  });

  test.each(['just words\n', '[1,2]', '[]', '{"type":"us', Buffer.from(LINES, 'utf16le')])(
    'a log with no entry is named (%#)',
    async (log) => {
      const error = await collect(readLog(new File([log], 'notes.txt'))).catch((thrown) => thrown);
      expect(error).toBeInstanceOf(LogError);
      expect(error).toMatchObject({ code: 'no_entries', file: 'notes.txt' });
      expect(error.message).toMatch(/^notes\.txt: no log entry/);
    },
  );

  test('a filter that keeps nothing is none', async () => {
    expect(await read(LINES, { types: ['absent'] })).toEqual({ entries: [], skipped: [] });
  });

  test.each([
    ['compact', '[', '{"type":"user"},'],
    ['indented', '[\n', '  {\n    "type": "user"\n  },\n'],
    ['single', '{\n', '  "type": "user",\n'],
  ])('an endless %s document is refused at the limit', async (_, start, more) => {
    function* endless() {
      yield start;
      for (;;) yield more;
    }
    await expect(read(endless(), { maxLineBytes: 1000 })).rejects.toMatchObject({ code: 'document_too_large' });
  });

  test('a failure of the input passes through', async () => {
    function* failing() {
      yield gzipSync(LINES).subarray(0, 20);
      throw new Error('connection lost');
    }
    await expect(read(failing())).rejects.toThrow('connection lost');
  });

  test('misuse is named', async () => {
    expect(() => readLog(undefined)).toThrow('readLog needs a stream');
    expect(() => readLog('', { types: 'user' })).toThrow('types must be an array');
    expect(() => readLog('', { maxLineBytes: 0 })).toThrow('maxLineBytes must be a positive number');
    const log = readLog(LINES);
    await collect(log);
    await expect(collect(log)).rejects.toThrow('has been read already');
  });
});
