import { PassThrough } from 'node:stream';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { readInput } from '../src/run/piped-input.js';

const TEXT = 'heron 과일 🎉\r\n';

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
});

function start(kind) {
  const [input, said] = [new PassThrough(), []];
  const reading = readInput(input, kind, { line: (text) => said.push(text) }).catch(({ message }) => ({ message }));
  return { input, said, reading };
}

test.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a mark', Buffer.from(`\ufeff${TEXT}`)],
  ['UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le').swap16()],
])('%s is read, however slowly it trickles', async (_, bytes) => {
  const { input, reading } = start('given');
  for (const byte of bytes) {
    await vi.advanceTimersByTimeAsync(20_000);
    input.write(Uint8Array.of(byte));
  }
  input.end();
  expect(await reading).toBe(TEXT);
});

test('stray bytes are named by their line, and what is not text or too large is refused', async () => {
  const [latin, binary, large] = [start('given'), start('given'), start('asked')];
  latin.input.end(Buffer.from('one\ncafé', 'latin1'));
  binary.input.end(Buffer.from(TEXT, 'utf16le'));
  large.input.write(Buffer.alloc(16 * 1024 * 1024 + 1, 'y'));
  expect([await latin.reading, latin.said]).toEqual(['one\ncaf\ufffd', [expect.stringContaining('line 2')]]);
  expect([await binary.reading, await large.reading]).toEqual([
    { message: expect.stringContaining('not text') },
    { message: expect.stringContaining('16 MiB') },
  ]);
});

test('only input that was asked for may stay silent without end', async () => {
  const [asked, given, idle, unended] = [start('asked'), start('given'), start('inherited'), start('inherited')];
  unended.input.write('heron');
  await vi.advanceTimersByTimeAsync(3_600_000);
  asked.input.end('egret');
  const silent = { message: expect.stringContaining('silent for 30 s') };
  const outcomes = await Promise.all([asked, given, idle, unended].map(({ reading }) => reading));
  expect(outcomes).toEqual(['egret', silent, null, silent]);
});
