import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { readLog, summarize } from '@activecli/events';
import { listPrice } from '@activecli/interop/prices';
import { waitForUpdate } from '@pydantic/genai-prices';
import { expect, onTestFinished, test } from 'vitest';
import { homeWith, jsonl } from './support.js';

const KEPT_PATH = '.cache/activecli/prices.json';
const KEPT = readFileSync(new URL('fixtures/prices-v1.json', import.meta.url), 'utf8');
const [PROVIDER] = JSON.parse(KEPT).providers;
const tableWith = (...models) => JSON.stringify([{ ...PROVIDER, models }]);
const modelAt = (id, input_mtok) => ({ id, match: { equals: id }, prices: { input_mtok, output_mtok: 1 } });
const reply = (model) => ({
  type: 'assistant',
  sessionId: 's',
  message: { id: model, model, stop_reason: 'end_turn', usage: { input_tokens: 1e6, output_tokens: 0 } },
});

/** A home with a call of each of three models, and a server on loopback in place of the table's own. */
async function setUp(answer, files = {}) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    answer(response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const log = jsonl(...['claude-next', 'claude-haiku-4-5', 'claude-opus-5-6'].map(reply));
  const { home, run } = homeWith(
    { '.claude/projects/p/s.jsonl': log, ...files },
    { ACTIVECLI_PRICES_URL: `http://127.0.0.1:${server.address().port}/data.json` },
  );
  async function costs(...args) {
    const { stdout, ...rest } = await run(['log', 'usage', '--json', '--by', 'model', ...args]);
    return { costs: JSON.parse(stdout).rows.map((row) => row.estimatedCostUsd), ...rest };
  }
  return { home, run, requests, costs };
}

test('--update-prices fetches the table once and keeps it, and nothing else asks the server', async () => {
  const table = tableWith(modelAt('claude-next', 7), modelAt('claude-opus-5-6', 3));
  const { home, run, requests, costs } = await setUp((response) => response.end(table));
  await run(['log', 'status']);
  expect([await costs(), requests]).toEqual([{ costs: [null, 1, 4], code: 0, stderr: '' }, []]);
  expect(await costs('--update-prices')).toEqual({
    costs: [7, 1, 3],
    code: 0,
    stderr: 'Fetched the prices of 2 models.\n',
  });
  expect([await costs('--no-cache'), requests]).toEqual([{ costs: [7, 1, 3], code: 0, stderr: '' }, ['/data.json']]);
  expect(JSON.parse(readFileSync(join(home, KEPT_PATH), 'utf8'))).toEqual({ version: 1, providers: JSON.parse(table) });
});

test("the library's own table, as it is published, passes every check", async () => {
  const table = JSON.stringify(await waitForUpdate());
  const { costs } = await setUp((response) => response.end(table));
  expect(await costs('--update-prices')).toEqual({
    costs: [null, 1, 4],
    code: 0,
    stderr: expect.stringMatching(/^Fetched [^\n]*\n$/),
  });
});

test.each([
  ['an error', (response) => response.writeHead(503).end(), 'answered 503'],
  ['a page', (response) => response.end('<html>'), 'JSON'],
  ['an empty table', (response) => response.end('[]'), 'no table of prices'],
  ['a price below zero', (response) => response.end(tableWith(modelAt('claude-next', -1))), 'no table of prices'],
  ['a broken connection', (response) => response.destroy(), 'fetch failed'],
  ['too much', (response) => response.end(Buffer.alloc(33 * 2 ** 20, ' ')), 'larger than 32 MiB'],
])('%s is named, and the table that was kept stays in use', async (_, answer, problem) => {
  const { home, costs } = await setUp(answer, { [KEPT_PATH]: KEPT });
  expect(await costs('--update-prices')).toEqual({
    costs: [7, 1, 4],
    code: 1,
    stderr: expect.stringContaining(problem),
  });
  expect(readFileSync(join(home, KEPT_PATH), 'utf8')).toBe(KEPT);
});

test.each([
  KEPT.slice(0, 90),
  KEPT.replace('"version": 1', '"version": 2'),
  KEPT.replace('"input_mtok": 7', '"input_mtok": "x"'),
])('a kept table that is damaged is named, and the built-in one is used', async (text) => {
  const { costs } = await setUp(() => {}, { [KEPT_PATH]: text });
  expect(await costs()).toEqual({
    costs: [null, 1, 4],
    code: 0,
    stderr: expect.stringMatching(/^warning: .*prices\.json.*built-in/),
  });
});

test("the bundled table gives every model the price that the library's own does", async () => {
  const names = (await waitForUpdate()).flatMap(({ id, models }) =>
    models.flatMap((model) => [model.id, `${id}/${model.id}`]),
  );
  const usage = { input_tokens: 300_000, output_tokens: 1000, cache_read_input_tokens: 500 };
  const log = jsonl(
    ...[...new Set(names)].flatMap((model) =>
      ['2025-06-01T03:00Z', '2026-12-01T18:00Z'].map((timestamp) => ({
        ...reply(model),
        timestamp,
        message: { id: `msg_${model}${timestamp}`, model, usage },
      })),
    ),
  );
  const expected = {};
  const onModelCall = ({ model }, { costUsd }) => {
    expected[model] = costUsd === null ? (expected[model] ?? null) : (expected[model] ?? 0) + costUsd;
  };
  await summarize(readLog(log), { price: listPrice, onModelCall });
  const { rows } = JSON.parse((await homeWith().run(['log', 'usage', '-', '--json', '--by', 'model'], log)).stdout);
  expect(Object.values(expected).filter(Boolean).length).toBeGreaterThan(1000);
  expect(Object.fromEntries(rows.map((row) => [row.key, row.estimatedCostUsd]))).toEqual(expected);
});
