import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { homeWith, jsonl } from './support.js';

const timestamp = '2026-01-02T23:04:05Z';
const user = (content, fields = {}) => ({ type: 'user', message: { content }, sessionId: 'abc-1', ...fields });
const reply = (id, content, fields = {}) => ({
  type: 'assistant',
  message: { id, model: 'big', content, stop_reason: 'end_turn', usage: { input_tokens: 1000, output_tokens: 5 } },
  sessionId: 'abc-1',
  timestamp,
  ...fields,
});
const call = (id, name, input) => ({ type: 'tool_use', id, name, input });
const result = (id, content, isError = false) => ({ type: 'tool_result', tool_use_id: id, content, is_error: isError });

const PROMPT = user('Fix it', { uuid: 'u', timestamp, cwd: '/project' });
const TRANSCRIPT = jsonl(
  PROMPT,
  user('Generated', { isMeta: true }),
  reply('m', [{ type: 'thinking', thinking: 'Hmm' }]),
  reply('m', [call('a', 'Read', { file_path: '/a' }), call('b', 'Bash', { command: 'rm a' })]),
  user([result('a', '1\n2\n3\n4\n5')]),
  user([result('b', 'No', true)], { toolDenialKind: 'user-rejected' }),
  reply('n', 'Done'),
  PROMPT,
);
const STORED = {
  '.claude/projects/-project/abc-1.jsonl': TRANSCRIPT,
  '.claude/projects/-project/abc-1/subagents/agent-a.jsonl': jsonl(reply('s', 'Found', { isSidechain: true })),
  '.claude/projects/-other/abd-2.jsonl': jsonl(reply('o', 'Other', { sessionId: 'abd-2', cwd: '/other' })),
};
const SHOWN = `User  2026-01-02 23:04
  Fix it

Assistant  2026-01-02 23:04
  ● Read /a
  ● Bash rm a
    └ (Read /a)
      1
      2
      3
      … 2 more lines
    └ (Bash rm a)
      denied: No
  Done
`;

describe('log show', () => {
  test.each(['saved.gz', 'abc', '-'])('prints the conversation in %s', async (source) => {
    const { run } = homeWith({ ...STORED, 'saved.gz': gzipSync(TRANSCRIPT) });
    expect(await run(['log', 'show', source], TRANSCRIPT)).toEqual({ stdout: SHOWN, stderr: '', code: 0 });
  });

  test('leaves nothing out with --full', async () => {
    const { stdout } = await homeWith().run(['log', 'show', '--full', '-'], TRANSCRIPT);
    for (const part of ['Note\n  Generated', 'Hmm', '"command": "rm a"', '4\n      5']) expect(stdout).toContain(part);
  });

  test('prints the reply of a lone result', async () => {
    const { stdout } = await homeWith().run(['log', 'show', '-'], '{"type":"result","result":"Hi","total_cost_usd":2}');
    expect(stdout).toBe('Assistant\n  Hi\n── completed, $2.00 so far\n');
  });

  test('follows a file as it grows', async () => {
    const { home, start } = homeWith({ log: jsonl(user('First')) });
    const lines = [];
    for await (const line of createInterface({ input: start(['log', 'show', '--follow', 'log']).stdout })) {
      lines.push(line);
      if (line.includes('First')) appendFileSync(join(home, 'log'), jsonl(user('Second')));
      if (line.includes('Second')) break;
    }
    expect(lines).toEqual(['User', '  First', '', 'User', '  Second']);
  });

  test('ends quietly when its reader does', async () => {
    const child = homeWith({ log: jsonl(user('x'.repeat(1000))).repeat(5000) }).start(['log', 'show', 'log']);
    child.stdout.once('data', () => child.stdout.destroy());
    expect(await Promise.all([text(child.stderr), once(child, 'exit')])).toEqual(['', [0, null]]);
  });

  test.each([
    ['absent.jsonl', 1, 'absent.jsonl: no such file.'],
    ['xyz', 1, 'no such file or stored conversation'],
    ['ab', 2, 'the start of 2 ids'],
    ['words', 1, 'words: no log entry found'],
  ])('says what is wrong with %s', async (source, code, problem) => {
    const outcome = await homeWith({ ...STORED, words: 'Hello' }).run(['log', 'show', source]);
    expect(outcome).toEqual({ code, stdout: '', stderr: expect.stringContaining(problem) });
  });
});

describe('log usage', () => {
  test('totals every stored conversation by day, subagents included', async () => {
    expect((await homeWith(STORED).run(['log', 'usage'])).stdout).toBe(
      `day         input  output  cache read  cache write    all  cost
2026-01-02  4,000      20           0            0  4,020     ?
total       4,000      20           0            0  4,020     ?

Tool calls: 2 (0 failed, 1 denied)
Cost reported by the CLI: none
The estimated cost is partial: no price for big. Give rates with --prices.
`,
    );
  });

  test.each([
    [['--by', 'model'], /^big +4,000 /m],
    [['--by', 'session'], /^abc-1 +3,000 .*\nabd-2 +1,000 /m],
    [['--time-zone', 'Asia/Seoul'], /^2026-01-03 +4,000 /m],
    [['abc'], /^total +3,000 /m],
    [['.claude', 'abc'], /^total +4,000 /m],
    [['-'], /^total +2,000 /m],
  ])('takes %j', async (args, row) => {
    expect((await homeWith(STORED).run(['log', 'usage', ...args], TRANSCRIPT)).stdout).toMatch(row);
  });

  test("warns that another program's JSON has no counts", async () => {
    const { stderr } = await homeWith().run(['log', 'usage', '-'], '{"jsonrpc":"2.0"}');
    expect(stderr).toContain('no token counts');
  });

  test('goes on past damage and a missing file, and says so', async () => {
    const { run } = homeWith({ cut: `${TRANSCRIPT}{"ty` });
    const { stdout, stderr, code } = await run(['log', 'usage', '--json', 'absent.jsonl', 'cut']);
    expect(JSON.parse(stdout)).toMatchObject({ usage: { inputTokens: 2000 }, skippedLines: 1, isLowerBound: true });
    expect(stderr).toBe('error: absent.jsonl: no such file.\nwarning: cut:9: an entry is cut short or broken\n');
    expect(code).toBe(1);
  });
});

test('log list gives a table or JSON, of all folders or one', async () => {
  const { run } = homeWith(STORED);
  expect((await run(['log', 'list'])).stdout).toMatch(/^abc-1 +[\d-]+ [\d:]+ +\/project +Fix it$/m);
  expect(JSON.parse((await run(['log', 'list', '--json', '--cwd', '/other'])).stdout)).toMatchObject([{ id: 'abd-2' }]);
  expect(await run(['log', 'list', '--cwd', '/none'])).toMatchObject({ stdout: '', code: 0 });
});

describe('control characters in a log', () => {
  const BAD = 'a\x1b]0;title\x07\x9b2J\r\b\x7f\u202eb';
  const message = { model: BAD, content: [call('t', BAD, { command: BAD })], usage: { input_tokens: 1 } };
  const log = jsonl(user(BAD, { cwd: BAD }), { type: 'assistant', message }, user([result('t', BAD)]), reply('r', BAD));
  const files = { [`.claude/projects/p/s${BAD}.jsonl`]: `${log}${BAD}\n` };

  test.each(['show s', 'show s --full', 'usage --by model', 'usage --json', 'list', 'list --json'])(
    'are spelled out by log %s',
    async (args) => {
      const { stdout, stderr } = await homeWith(files).run(['log', ...args.split(' ')]);
      expect(stdout).toContain('\\u009b2J');
      expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
    },
  );

  test('survive in JSON', async () => {
    expect(JSON.parse((await homeWith(files).run(['log', 'list', '--json'])).stdout)[0].firstPrompt).toBe(BAD);
  });
});
