import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { EventParser, readLog, summarize } from '../src/index.js';
import { parseObject, wasCut } from '../src/wire.js';
import { assistant, collect, jsonl, read, STREAM, toolUse } from './support.js';

const CUT = '"[left out: nested more than 500 deep]"';
const nested = (depth, inner) => '{"a":['.repeat(depth / 2) + inner + ']}'.repeat(depth / 2);

// Long text is cut before it is parsed, and short text after.
test.each([10, 2_000_000])('an entry is whole to 500 levels, and cut below them, beside %i characters', (length) => {
  const text = JSON.stringify(`\\"${'[{'.repeat(length / 2)}\\`);
  const whole = nested(500, `1,${text}`);
  expect([JSON.stringify(parseObject(whole)) === whole, wasCut(parseObject(whole))]).toEqual([true, false]);
  const deep = nested(500, `[],${text},${nested(20_000, '"]}"')},2`);
  const entry = parseObject(deep);
  expect(JSON.stringify(entry) === nested(500, `${CUT},${text},${CUT},2`)).toBe(true);
  expect([wasCut(entry), wasCut(entry.a)]).toEqual([true, true]);
  expect(parseObject(deep.slice(0, -50_000))).toBeNull();
});

test('an entry at the limit can be copied, also under a key that objects inherit', () => {
  const { raw } = new EventParser().parse(`{"__proto__":${nested(20_000, '1')}}`);
  expect(JSON.stringify(structuredClone(raw))).toContain(CUT);
});

test.each([
  ['lines', (first, second) => `${first}\n\n${second}\n`, 3],
  ['an array', (first, second) => `[${first},${second}]`, 1],
])('a deep entry in %s is reported, and still counts', async (_, join, line) => {
  const message = {
    id: 'm',
    content: [toolUse('t', 'save', 'DEEP')],
    usage: { input_tokens: 7, output_tokens: 1 },
    stop_reason: 'tool_use',
  };
  const entry = JSON.stringify(assistant(message, { sessionId: 's', parentUuid: null }));
  const log = join('{"type":"summary"}', entry.replace('"DEEP"', nested(20_000, '1')));
  expect((await read(log)).skipped).toEqual([[line, 'too_deep']]);
  expect(await summarize(readLog(log))).toMatchObject({ toolCalls: 1, usage: { inputTokens: 7 }, isLowerBound: false });
});

test('a log that expands too far, or is compressed twice, is an error with a code', async () => {
  const reading = (bytes) => collect(readLog(bytes, { name: 'run.gz' }));
  await expect(reading(gzipSync('{}\n'.repeat(4_000_000)))).rejects.toMatchObject({
    code: 'expansion_too_large',
    file: 'run.gz',
  });
  await expect(reading(gzipSync(gzipSync(jsonl(STREAM))))).rejects.toMatchObject({
    code: 'unreadable',
    message: expect.stringContaining('compressed twice'),
  });
});
