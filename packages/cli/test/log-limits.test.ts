import zlib, { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { homeWith, jsonl } from './support.js';

const MIB = 1024 * 1024;
const CAPPED = { NODE_OPTIONS: '--max-old-space-size=96' };
const STORED = '.claude/projects/p/abc.jsonl';

const repeated = (text, bytes) => Buffer.alloc(bytes - (bytes % text.length), text);
/** Members that follow each other are one gzip, which spares compressing it all. */
const gzipOf = (text, mebibytes) => Buffer.concat(Array(mebibytes / 4).fill(gzipSync(repeated(text, 4 * MIB))));

const row = (type, uuid, parentUuid, content, fields = {}) => ({
  type,
  uuid,
  parentUuid,
  sessionId: 's',
  message: { id: uuid, role: type, model: 'claude-haiku-4-5', content, usage: { input_tokens: 7, output_tokens: 1 } },
  ...fields,
});
const PROMPT = row('user', 'u', null, 'save it');
const REPLY = row('assistant', 'z', 'a0', [{ type: 'text', text: 'saw a heron' }]);

describe('a log that expands past the limit', () => {
  const refusal = { stderr: expect.stringContaining('more than 500 times its compressed size'), code: 1 };

  test.each([
    ['empty entries', '{}\n', 64],
    ['blank lines', '\n', 256],
    ['one wide line', '{},', 60],
    ['one long run', ' ', 1024],
  ])('is refused: %s', async (_, text, mebibytes) => {
    const { run } = homeWith({ 'log.gz': gzipOf(text, mebibytes) }, CAPPED);
    expect(await run(['log', 'usage', 'log.gz'])).toMatchObject(refusal);
  });

  test.each(['show log.gz', 'show log.gz --follow', 'show - --format html', 'usage -', 'search heron'])(
    'is refused by log %s',
    async (args) => {
      const log = gzipOf('{}\n', 64);
      const { run } = homeWith({ 'log.gz': log, [STORED]: log }, CAPPED);
      expect(await run(['log', ...args.split(' ')], log)).toMatchObject(refusal);
    },
  );

  test('costs no other conversation its place in the list or in the totals', async () => {
    const files = { [STORED]: gzipOf('{}\n', 64), '.claude/projects/p/def.jsonl': jsonl(PROMPT, REPLY) };
    const { run } = homeWith(files, CAPPED);
    expect(await run(['log', 'list'])).toMatchObject({ stdout: expect.stringContaining('save it'), code: 0 });
    const totals = await run(['log', 'usage', '--json']);
    expect(totals).toMatchObject(refusal);
    expect(JSON.parse(totals.stdout).usage.inputTokens).toBe(7);
  });

  test.runIf('zstdCompressSync' in zlib)('is refused as zstd too', async () => {
    const { run } = homeWith({ 'log.zst': zlib.zstdCompressSync(repeated('{}\n', 64 * MIB)) }, CAPPED);
    expect(await run(['log', 'usage', 'log.zst'])).toMatchObject(refusal);
  });
});

test.each([
  ['one turn over and over', () => gzipOf(jsonl(PROMPT, REPLY), 32)],
  ['a long run in a prompt', () => gzipSync(jsonl(row('user', 'u', null, 'x'.repeat(16 * MIB)), REPLY))],
  ['many blank lines', () => `${'\r\n \n\n'.repeat(4 * MIB)}${jsonl(PROMPT, REPLY)}`],
])('a repetitive log is read: %s', async (_, content) => {
  const { stdout, stderr } = await homeWith({ log: content() }, CAPPED).run(['log', 'usage', 'log', '--json']);
  expect([JSON.parse(stdout), stderr]).toMatchObject([{ events: 2, usage: { inputTokens: 7 } }, '']);
});

test.each([
  ['in one entry', `{"a":[${'{},'.repeat(3_000_000)}{}]}`, 'log:1: the line is too long'],
  ['on one line', '{}'.repeat(3_000_000), 'log:1: the line is too long'],
  ['in an array', `[${'{},'.repeat(3_000_000)}{}]`, 'larger than 4194304 brackets, braces and commas'],
  ['in an indented entry', `{\n"a":[\n${`${'{},'.repeat(1000)}\n`.repeat(3000)}{}]\n}`, 'larger than 4194304 brackets'],
])('millions of values %s are not built', async (_, line, words) => {
  const { run } = homeWith({ log: `${line}\n${jsonl(PROMPT, REPLY)}` }, CAPPED);
  expect((await run(['log', 'show', 'log'])).stderr).toContain(words);
});

test('entries with no id take no memory', async () => {
  const log = jsonl(REPLY) + '{}\n'.repeat(2_000_000);
  const { run } = homeWith({ log }, { NODE_OPTIONS: '--max-old-space-size=24' });
  expect(JSON.parse((await run(['log', 'usage', 'log', '--json'])).stdout).events).toBe(2_000_001);
});

describe('a deeply nested input', () => {
  const call = row('assistant', 'a0', 'u', [
    { type: 'tool_use', id: 't', name: 'save', input: { a: 'DEEP', b: 'egret' } },
  ]);
  const logWith = (value) => jsonl(PROMPT, call, REPLY).replace('"DEEP"', value);
  const nested = (depth, inner = '') => '['.repeat(depth) + inner + ']'.repeat(depth);

  test.each(['text', 'markdown', 'html'])('costs only its own deepest part, as %s', async (format) => {
    const { run } = homeWith({ log: logWith(nested(2_000_000)) }, CAPPED);
    expect(await run(['log', 'show', 'log', '--full', '--format', format])).toEqual({
      stdout: expect.stringMatching(/left out: nested more than 500 deep.*egret.*saw a heron/s),
      stderr: 'warning: log:2: what is nested more than 500 deep is left out\n',
      code: 0,
    });
  });

  test('is not indented to many times its size, and is searched to its end', async () => {
    const log = logWith(nested(400, `${'1,'.repeat(500_000)}"bittern"`));
    const { run } = homeWith({ [STORED]: log }, CAPPED);
    const { stdout } = await run(['log', 'show', 'abc', '--full']);
    expect([stdout.length < 2 * log.length, /bittern.*saw a heron/s.test(stdout)]).toEqual([true, true]);
    expect((await run(['log', 'search', 'bittern'])).stdout).toContain('tool call: bittern');
  });
});

test.each(['text', 'markdown', 'html'])('subagents nested 10,000 deep are all shown, as %s', async (format) => {
  const launches = Array.from({ length: 10_000 }, (_, n) => {
    const call = { type: 'tool_use', id: `t${n}`, name: 'Agent', input: { description: `job-${n}` } };
    const below = n > 0 && { isSidechain: true, parent_tool_use_id: `t${n - 1}` };
    return jsonl(row('assistant', `a${n}`, n > 0 ? `a${n - 1}` : 'u', [call], below));
  });
  const { run } = homeWith({ log: jsonl(PROMPT) + launches.join('') + jsonl(REPLY) }, CAPPED);
  const { stdout, stderr } = await run(['log', 'show', 'log', '--format', format]);
  expect([new Set(stdout.match(/job-\d+/g)).size, stdout.includes('saw a heron'), stderr]).toEqual([10_000, true, '']);
});
