import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LineSplitter } from '../src/wire.js';
import { jsonl, read } from './support.js';

const anyText = fc.string({ unit: 'binary', maxLength: 20 });
const entry = fc.record({ type: fc.constantFrom('user', 'assistant', 'result', 'x'), session_id: anyText });
const sizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });

/** Cuts bytes by the sizes in turn, and overwrites each chunk once the next is asked for. */
function* chunked(bytes, lengths) {
  for (let start = 0, index = 0; start < bytes.length; index++) {
    const chunk = Uint8Array.from(bytes.subarray(start, start + lengths[index % lengths.length]));
    yield chunk;
    chunk.fill(0);
    start += chunk.length;
  }
}

test('any chunking of any lines gives the same lines, and drops just those past the limit', () => {
  const line = anyText.filter((text) => !text.includes('\n'));
  const property = fc.property(fc.array(line), sizes, (lines, lengths) => {
    const seen = [];
    const sink = {
      line: (bytes, start, end) => seen.push(Buffer.from(bytes.subarray(start, end)).toString()),
      tooLong: () => seen.push(null),
    };
    const splitter = new LineSplitter(sink, 30);
    for (const chunk of chunked(Buffer.from([...lines, 'last'].join('\n')), lengths)) splitter.push(chunk);
    splitter.end();
    expect(seen).toEqual([...lines.map((text) => (Buffer.byteLength(text) > 30 ? null : text)), 'last']);
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ['UTF-8', (text) => Buffer.from(text)],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['gzip', (text) => gzipSync(text)],
])('any chunking of a log in %s gives the same events', async (_, encode) => {
  const property = fc.asyncProperty(fc.array(entry), sizes, async (entries, lengths) => {
    expect(await read(chunked(encode(jsonl(entries)), lengths))).toEqual({ entries, skipped: [] });
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

test('a types filter equals a full parse, whatever the key order, spacing or escapes', async () => {
  const names = ['user', 'result', 'cost-state', 'x', 'é', 'a/b'];
  const spelling = fc.record({
    type: fc.constantFrom(...names),
    escaped: fc.option(fc.nat(9), { freq: 2 }),
    isUpperCase: fc.boolean(),
    space: fc.constantFrom('', ' ', '\t  '),
    others: fc.array(fc.oneof(anyText, fc.constantFrom(...names)), { maxLength: 2 }),
    position: fc.nat(2),
  });
  const write = ({ type, escaped, isUpperCase, space, others, position }) => {
    const characters = [...type].map((character, index) => {
      const code = character.charCodeAt(0).toString(16).padStart(4, '0');
      return index === escaped ? `\\u${isUpperCase ? code.toUpperCase() : code}` : character;
    });
    const fields = others.map((other, index) => `"k${index}":{"type":${JSON.stringify(other)}}`);
    fields.splice(position, 0, `"type"${space}:${space}"${characters.join('')}"`);
    return `{${fields.join(`,${space}`)}}`;
  };
  const lines = fc.array(spelling.map(write), { minLength: 5, maxLength: 30 });
  const property = fc.asyncProperty(lines, fc.subarray(names, { maxLength: 2 }), async (log, types) => {
    const entries = log.map((line) => JSON.parse(line)).filter(({ type }) => types.includes(type));
    expect(await read(log.join('\n'), { types })).toEqual({ entries, skipped: [] });
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
