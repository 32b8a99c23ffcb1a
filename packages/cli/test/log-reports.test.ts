import { realpathSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { BlockCounter } from '../src/log/usage/blocks.js';
import { homeWith, jsonl } from './support.js';

const HOUR_MS = 3600 * 1000;
const reply = (time, model, cwd = '/app', usage = { input_tokens: 1e6, output_tokens: 0 }) => ({
  type: 'assistant',
  sessionId: cwd,
  cwd,
  timestamp: new Date(time).toISOString(),
  message: { id: `msg_${time}${model}${cwd}`, model, stop_reason: 'end_turn', usage },
});
const stored = (...replies) => ({ '.claude/projects/p/s.jsonl': jsonl(...replies) });
const DAY = Date.UTC(2026, 0, 2);

describe('a split by model', () => {
  const files = stored(
    reply(DAY, 'claude-haiku-4-5'),
    reply(DAY + 1, 'mine', '/app', { input_tokens: 5, output_tokens: 0 }),
    reply(DAY + 24 * HOUR_MS, 'claude-opus-5-6'),
  );
  const usage = async (...args) => (await homeWith(files).run(['log', 'usage', ...args])).stdout;

  test('follows each row of the table', async () => {
    const lines = (await usage('--breakdown')).split('\n').map((line) => line.replace(/ {2,}.* /, ' '));
    expect(lines.slice(2, 8)).toEqual([
      '2026-01-02 $1.00+',
      '- claude-haiku-4-5 $1.00',
      '- mine ?',
      '2026-01-03 $4.00',
      '- claude-opus-5-6 $4.00',
      'total $5.00+',
    ]);
  });

  test('is a column of the CSV, and is always in the JSON', async () => {
    const cells = (await usage('--breakdown', '--csv', '--by', 'month'))
      .trim()
      .split('\n')
      .map((line) => line.split(',', 3).join());
    expect(cells).toEqual([
      'month,model,inputTokens',
      '2026-01,claude-haiku-4-5,1000000',
      '2026-01,claude-opus-5-6,1000000',
      '2026-01,mine,5',
    ]);
    const [{ models }] = JSON.parse(await usage('--json')).rows;
    expect(models).toMatchObject([
      { model: 'claude-haiku-4-5', estimatedCostUsd: 1 },
      { model: 'mine', estimatedCostUsd: null, isEstimatePartial: true },
    ]);
  });
});

test('a project has its worktrees, and is chosen by its folder or its name', async () => {
  const { home, run } = homeWith();
  const here = realpathSync(home);
  const input = jsonl(
    ...[here, `${here}/.claude/worktrees/side`, '/src/other'].map((cwd) => reply(DAY, 'claude-haiku-4-5', cwd)),
  );
  const rowsOf = async (...args) =>
    JSON.parse((await run(['log', 'usage', '-', '--json', '--by', 'project', ...args], input)).stdout).rows.map(
      (row) => [row.key, row.estimatedCostUsd],
    );
  expect(await rowsOf()).toEqual([
    [here, 2],
    ['/src/other', 1],
  ]);
  expect([await rowsOf('--project', '.'), await rowsOf('--project', 'other')]).toEqual([
    [[here, 2]],
    [['/src/other', 1]],
  ]);
  expect((await run(['log', 'usage', '-', '--project', 'none'], input)).stderr).toContain(
    'no token counts were found for that project',
  );
});

test.each([
  ['begins in the hour of its first call', [-2.25, -1], { start: -2.5, usd: 2, rate: 2 / 2.25 }],
  ['begins only after the one before has ended', [-11, -7, -6, -2, -1], { start: -1.5, usd: 1, rate: 1 }],
  ['has no wild rate in its first seconds', [-0.001], { start: -0.5, usd: 1, rate: 6 }],
  ['is none once it has ended, or for a log from the future', [-5.25, -1, 48], null],
])('the block under way %s', (_, hoursAgo, expected) => {
  const now = DAY + 12.5 * HOUR_MS;
  const blocks = new BlockCounter(now);
  const usage = { inputTokens: 60, outputTokens: 0, cacheReadTokens: 0, cacheCreationTokens: 0 };
  for (const hours of hoursAgo.toReversed()) blocks.add({ time: new Date(now + hours * HOUR_MS), usage }, 1);
  const block = blocks.current();
  expect(
    block && { start: (block.startsAt - now) / HOUR_MS, usd: block.estimatedCostUsd, rate: block.costPerHourUsd },
  ).toEqual(expected);
});

describe('log status', () => {
  // In this zone it is now between noon and one, so that no test meets midnight.
  const offset = 12 - new Date().getUTCHours();
  const zone = ['--time-zone', `Etc/GMT${offset > 0 ? '-' : '+'}${Math.abs(offset)}`];
  const ago = (hours) => Date.now() - hours * HOUR_MS;
  const earlier = [reply(ago(48), 'mine', '/app', {}), reply(ago(8), 'claude-haiku-4-5')];
  const line = (today, block) => new RegExp(`^Today ${today} \\| ${block}\\n$`);

  test.each([
    ['no logs', [], line('\\$0.00', 'no block under way')],
    ['a block that has ended', earlier, line('\\$1.00', 'no block under way')],
    [
      'a block under way',
      [...earlier, reply(ago(2), 'claude-opus-5-6')],
      line('\\$5.00', 'block \\$4.00 \\(\\$(2.00|1.9\\d)/h, \\dh \\d+m left\\)'),
    ],
    [
      'a model with no price',
      [...earlier, reply(ago(1), 'mine')],
      line('\\$1.00\\+', 'block 1M tokens, no price \\(.* left\\)'),
    ],
    [
      'a reply with no count',
      [reply(ago(8), 'mine', '/app', {}), reply(ago(1), 'claude-opus-5-6')],
      line('\\$4.00\\+', 'block \\$4.00 .*'),
    ],
  ])('with %s is one line', async (_, replies, expected) => {
    expect(await homeWith(stored(...replies)).run(['log', 'status', ...zone])).toEqual({
      code: 0,
      stdout: expect.stringMatching(expected),
      stderr: '',
    });
  });

  test('does not wait for its input, and agrees with log usage', async () => {
    const { start, run } = homeWith(stored(reply(ago(1), 'claude-opus-5-6')));
    const child = start(['log', 'status', '--json', ...zone]);
    const { today, currentBlock } = JSON.parse(Buffer.concat(await child.stdout.toArray()));
    const report = JSON.parse((await run(['log', 'usage', '--json', ...zone])).stdout);
    expect([today.day, today.estimatedCostUsd, currentBlock.endsAt]).toEqual([
      report.rows[0].key,
      4,
      report.currentBlock.endsAt,
    ]);
    expect((await run(['log', 'usage'])).stdout).toMatch(
      /^Block under way, \d\d:00 to \d\d:00: \$4.00, at \$[\d.]+ an hour$/m,
    );
  });
});

test.each([[['usage', '--html']], [['show', '--format', 'html']], [['show', '--format', 'markdown']]])(
  'log %j of an empty log is an error, and prints no page',
  async (args) => {
    expect(await homeWith({ empty: '' }).run(['log', ...args, 'empty'])).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(/^error: .*(no token counts|no conversation)/),
    });
  },
);

test.each(['html', 'markdown'])(
  "a subagent's own file is exported as %s with its task, and with no generated note",
  async (format) => {
    const entry = (n, type, content) => ({
      type,
      sessionId: 's',
      uuid: `${n}`,
      parentUuid: `${n - 1}`,
      isSidechain: true,
      agentId: 'a',
      message: { id: `m${n}`, content },
    });
    const input = jsonl(
      entry(1, 'user', 'Count the **herons**'),
      entry(2, 'user', '<system-reminder>Hidden</system-reminder>'),
      entry(3, 'assistant', 'Two'),
    );
    const { stdout } = await homeWith().run(['log', 'show', '--format', format, '-'], input);
    expect(stdout).toMatch(/Subagent's task.*Count the (<strong>|\*\*)herons.*Assistant.*Two/s);
    expect(stdout).not.toContain('Hidden');
  },
);

test.skipIf(process.getBuiltinModule('node:sqlite'))(
  "on a Node without SQLite, every command names opencode's database and the Node that it needs",
  async () => {
    const { run } = homeWith({
      ...stored(reply(DAY, 'claude-haiku-4-5')),
      '.local/share/opencode/opencode.db': 'SQLite format 3\0',
    });
    const stderr = expect.stringMatching(/opencode\.db: .*Node 22\.13/);
    expect(await run(['log', 'usage'])).toEqual({
      code: 0,
      stdout: expect.stringMatching(/\$1.00.*lower bound/s),
      stderr,
    });
    for (const args of ['status', 'list', 'search heron'])
      expect(await run(['log', ...args.split(' ')])).toMatchObject({ code: 0, stderr });
    for (const args of ['log list --agent opencode', 'log show ses_1', 'run --agent opencode --continue hi'])
      expect(await run(args.split(' '))).toMatchObject({ code: 1, stderr });
  },
);

test("one agent's folder that can't be read is an error, and the others are still totalled and listed", async () => {
  const { home, run } = homeWith({ ...stored(reply(DAY, 'claude-haiku-4-5')), '.codex/config.toml': '' });
  symlinkSync('sessions', `${home}/.codex/sessions`);
  const stderr = expect.stringMatching(/^error: .*\.codex.sessions: /);
  expect(await run(['log', 'usage'])).toEqual({
    code: 1,
    stdout: expect.stringMatching(/\$1.00.*lower bound/s),
    stderr,
  });
  expect(await run(['log', 'list'])).toEqual({ code: 1, stdout: expect.stringContaining('/app'), stderr });
});

test('a database that is piped in is refused, and none of it is shown', async () => {
  const outcome = await homeWith().run(
    ['log', 'show', '-'],
    'SQLite format 3\0\n{"type":"user","message":{"content":"A key"}}\n',
  );
  expect(outcome).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining('SQLite database') });
});
