import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseLimit, periodOf } from '../src/log/usage/period.js';
import { homeWith, jsonl } from './support.js';

const HAIKU = 'claude-haiku-4-5';
const reply = (timestamp, model = HAIKU, fields = {}) => ({
  type: 'assistant',
  sessionId: 's',
  cwd: '/app',
  timestamp,
  message: { id: timestamp + model, model, stop_reason: 'end_turn', usage: { input_tokens: 1e6 } },
  ...fields,
});
const STORED = {
  '.claude/projects/p/s.jsonl': jsonl(
    ...['01-31T20:30', '02-01T00:59', '02-01T01:00', '02-02T12:00'].map((time) => reply(`2026-${time}Z`)),
  ),
  '.codex/sessions/rollout-h.jsonl': jsonl(
    { timestamp: '2026-02-02T00:00Z', type: 'session_meta', payload: { id: 'h', cwd: '/port' } },
    {
      timestamp: '2026-02-02T00:00Z',
      type: 'token_usage_record',
      payload: { model: 'mine', usage: { input_tokens: 5 } },
    },
  ),
};

test.each([
  ['--by week', { '2026-01-26': 3, '2026-02-02': 1 }],
  ['--by month', { '2026-01': 1, '2026-02': 3 }],
  ['--by block --agent claude', { '2026-01-31 20:00': 2, '2026-02-01 01:00': 1, '2026-02-02 12:00': 1 }],
  ['--by project', { '/app': 4, '/port': null }],
  ['--by agent --agent codex', { codex: null }],
  ['--since 20260201 --until 2026-02-01 --time-zone Asia/Seoul', { '2026-02-01': 3 }],
])('log usage %s has these costs', async (args, costs) => {
  const { rows } = JSON.parse((await homeWith(STORED).run(['log', 'usage', '--json', ...args.split(' ')])).stdout);
  expect(rows.map((row) => [row.key, row.estimatedCostUsd])).toEqual(Object.entries(costs));
});

test('a model with no price makes the estimate partial, until --prices gives one', async () => {
  const { run } = homeWith({ ...STORED, rates: '\ufeff{ "mine": { "input_mtok": 200000, "output_mtok": 0 } }' });
  const usage = async (...args) => JSON.parse((await run(['log', 'usage', '--json', '--agent=all', ...args])).stdout);
  expect(await usage()).toMatchObject({ estimatedCostUsd: 4, isEstimatePartial: true, unpricedModels: ['mine'] });
  expect(await usage('--prices=rates')).toMatchObject({ estimatedCostUsd: 5, isEstimatePartial: false });
});

test.each([
  ['{ "m": { "input": 1 } }', '"m" has "input", which is none of'],
  ['{ "m": { "input_mtok": "1", "output_mtok": 1 } }', 'not a number'],
])('the prices %s are refused', async (rates, problem) => {
  const outcome = await homeWith({ rates }).run(['log', 'usage', '--prices=rates']);
  expect(outcome).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(problem) });
});

test('a day runs from midnight in its zone, also when the clocks skip that', () => {
  const day = parseLimit('2026-09-06');
  expect(periodOf(day, day, 'America/Santiago')).toEqual({
    since: new Date('2026-09-06T04:00Z'),
    until: new Date('2026-09-07T03:00Z'),
  });
  expect(parseLimit('2026-01-02T09:00+09:00')).toEqual(new Date('2026-01-02T00:00Z'));
  for (const text of ['2026-02-30', '2026-13-01', '01/02/2026', '2026-01-02T09:00'])
    expect(() => parseLimit(text)).toThrow('Use a day');
  expect(() => periodOf('2026-01-02', '2026-01-01', 'UTC')).toThrow('--since must be before');
});

test('the table fits 80 columns, however long its names and counts', async () => {
  const usage = { input_tokens: 1e11, output_tokens: 1e10, cache_read_input_tokens: 1e12 };
  const log = jsonl({ ...reply('2026-01-01'), message: { model: `long-${'name-'.repeat(30)}`, usage } });
  const lines = (await homeWith().run(['log', 'usage', '--by=model', '-'], log)).stdout.split('\n');
  expect(lines.filter((line) => line.length > 80)).toEqual([]);
  expect(lines).toContainEqual(expect.stringMatching(/^long-name.*… +100B +10B +1T +0 +1\.11T +\?$/));
});

test('CSV keeps a name as text, and leaves an unknown cost empty', async () => {
  const log = jsonl(reply('2026-01-01'), reply('2026-01-02', '=RUN("a,b")'));
  const { stdout, stderr } = await homeWith().run(['log', 'usage', '--csv', '--by=model', '-'], log);
  expect(stdout.split('\n').slice(1)).toEqual([
    `${HAIKU},1000000,0,0,0,1000000,1,false`,
    `"'=RUN(""a,b"")",1000000,0,0,0,1000000,,true`,
    '',
  ]);
  expect(stderr).toContain('no price for =RUN');
});

test('a log in no known format is named, and fails the command if it is the only one', async () => {
  const { run } = homeWith({ 'logs/a.jsonl': jsonl(reply('2026-01-01')), 'logs/b.jsonl': '{"tokens":5}' });
  const stderr = expect.stringContaining('b.jsonl: its format is not known');
  expect(await run(['log', 'usage', 'logs'])).toEqual({
    code: 0,
    stdout: expect.stringContaining('lower bound'),
    stderr,
  });
  expect(await run(['log', 'usage', 'logs/b.jsonl'])).toEqual({ code: 1, stdout: '', stderr });
});

test('--no-cache leaves no cache, and gives the same answer', async () => {
  const { home, run } = homeWith(STORED);
  const afresh = await run(['log', 'usage', '--no-cache']);
  expect(existsSync(join(home, '.cache'))).toBe(false);
  expect([await run(['log', 'usage']), await run(['log', 'usage'])]).toEqual([afresh, afresh]);
  expect(readdirSync(join(home, '.cache/activecli/usage'))).not.toEqual([]);
});
