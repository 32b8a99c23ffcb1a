import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readJsonFile } from '../src/json-file.js';
import { homeWith } from './support.js';

const TEXT = '\ufeff{\r\n\t"title": "왜가리"\r\n}\r\n';

test.each([
  ['UTF-8', TEXT.slice(1)],
  ['UTF-8 with a byte order mark', TEXT],
  ['UTF-16', Buffer.from(TEXT, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(TEXT, 'utf16le').swap16()],
])('a file in %s is read', async (_, file) => {
  expect(await readJsonFile('--schema', join(homeWith({ file }).home, 'file'))).toEqual({ title: '왜가리' });
});

test.each(['run hi --schema', 'log usage --prices'])('%s names a file that it refuses, and why', async (args) => {
  const { run } = homeWith({ empty: '', comma: '{ "a": {}, }', two: '{}\n{}\n', list: '[{}]' });
  for (const problem of [
    "absent can't be read",
    'empty is not JSON',
    'comma is not JSON',
    'two is not JSON',
    'list must hold',
  ]) {
    const [file] = problem.split(' ');
    const stderr = expect.stringContaining(`${args.split(' ').at(-1)}: ${problem}`);
    expect(await run([...args.split(' '), file])).toEqual({ stdout: '', stderr, code: 2 });
  }
});
