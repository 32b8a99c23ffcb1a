import zlib from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { readLog, readModelCalls, readUpdates, summarize } from '../src/index.js';
import { readLogFile } from '../src/node.js';
import { assistant, collect, directoryWith, jsonl, toolResult, toolUse, user } from './support.js';

const at = (day, hour = 12) => new Date(Date.UTC(2026, 0, day, hour));
const counts = (input_tokens, output_tokens, more = {}) => ({ input_tokens, output_tokens, ...more });
const reply = (id, usage, { content = [], model = 'big', day = 2, ...fields } = {}) =>
  assistant({ id, model, content, stop_reason: 'end_turn', usage }, { sessionId: 's', timestamp: at(day), ...fields });
const start = (sessionId, day, cwd) => user('Go', { sessionId, timestamp: at(day, 1), cwd });
const logOf = (...entries) => readLog(jsonl(entries));
const outputs = async (...entries) => (await readModelCalls(logOf(...entries))).map(({ usage }) => usage.outputTokens);

test('a record has all that a price depends on', async () => {
  const usage = counts(1, 20, {
    cache_read_input_tokens: 300,
    cache_creation_input_tokens: 50,
    cache_creation: { ephemeral_1h_input_tokens: 40 },
    output_tokens_details: { thinking_tokens: 6 },
    server_tool_use: { web_search_requests: 2 },
    speed: 'fast',
  });
  expect(await readModelCalls(logOf(start('s', 1, '/app'), reply('m', usage, { agentId: 'a', cwd: '/tree' })))).toEqual(
    [
      {
        time: at(2),
        agent: 'claude',
        model: 'big',
        sessionId: 's',
        project: '/app',
        subagentId: 'a',
        usage: { inputTokens: 1, outputTokens: 20, cacheReadTokens: 300, cacheCreationTokens: 50 },
        cacheCreation1hTokens: 40,
        reasoningTokens: 6,
        webSearches: 2,
        isFast: true,
        isAggregate: false,
      },
    ],
  );
});

test("a stream's totals are aggregates, with the turn's finer figures on the model that ran it", async () => {
  const modelUsage = { small: { inputTokens: 5 }, big: { outputTokens: 9, cacheCreationInputTokens: 7 } };
  const usage = counts(0, 9, { cache_creation_input_tokens: 7, cache_creation: { ephemeral_1h_input_tokens: 7 } });
  expect(await readModelCalls(logOf({ type: 'result', subtype: 'success', modelUsage, usage }))).toMatchObject([
    { model: 'small', isAggregate: true, cacheCreation1hTokens: 0 },
    { model: 'big', isAggregate: true, cacheCreation1hTokens: 7 },
  ]);
});

test('a compaction step and an advisor are calls of their own, once', async () => {
  const iterations = [
    counts(900, 70, { type: 'compaction' }),
    counts(10, 2, { type: 'message' }),
    counts(800, 60, { type: 'advisor_message', model: 'wise' }),
  ];
  const line = reply('m', counts(10, 2, { iterations }));
  const calls = await readModelCalls(logOf(line, line));
  expect(calls.map(({ model, usage }) => `${model} ${usage.inputTokens}`)).toEqual(['big 10', 'big 900', 'wise 800']);
});

test.each([
  ['one id, and requestRef', 'msg_0', 'requestRef'],
  ['no id, and requestRef', undefined, 'requestRef'],
  ['an empty id, and requestRef', '', 'requestRef'],
  ['one id, and requestId', 'relay', 'requestId'],
])("a gateway's replies with %s each count once", async (_, id, field) => {
  const line = (request, output) => reply(id, counts(10, output), { [field]: request });
  expect(await outputs(line('a', 1), line('a', 3), line('b', 5), line('c', 7), line('c', 7))).toEqual([3, 5, 7]);
});

test.each([
  ['begins with an entry of its own', [start('fork', 3)], {}],
  ['marks its copies', [], { forkedFrom: { sessionId: 's' } }],
])('a fork that %s leaves its history with the parent, in either order', async (_, head, mark) => {
  const shared = reply('m', counts(10, 1));
  const fork = [
    ...head,
    { ...shared, sessionId: 'fork', ...mark },
    reply('n', counts(10, 2), { sessionId: 'fork', day: 4 }),
  ];
  const directory = directoryWith({ parent: jsonl([shared]), fork: jsonl(fork) });
  for (const names of [
    ['parent', 'fork'],
    ['fork', 'parent'],
  ]) {
    const calls = await readModelCalls(readLogFile(names.map((name) => `${directory}/${name}`)));
    expect(calls.map(({ sessionId }) => sessionId)).toEqual(['s', 'fork']);
  }
});

test.each([
  ['a compaction', { type: 'system', subtype: 'compact_boundary' }, true],
  [
    'a stored cost with more tokens',
    { type: 'cost-state', totalCostUSD: 1, modelUsage: { big: { inputTokens: 99 } } },
    true,
  ],
  [
    'a stored cost with as many',
    { type: 'cost-state', totalCostUSD: 1, modelUsage: { big: { inputTokens: 11 } } },
    false,
  ],
  ['a reply with no counts', assistant({ parts: [] }), true],
])('after %s, isLowerBound is right', async (_, entry, isLowerBound) => {
  const summary = await summarize(logOf(reply('m', counts(10, 1)), { ...entry, sessionId: 's' }));
  expect(summary).toMatchObject({ usage: { inputTokens: 10 }, isLowerBound });
});

test("tools that the model's provider runs are counted, with their failures", async () => {
  const error = { type: 'web_search_tool_result_error', error_code: 'unavailable' };
  const blocks = [
    { type: 'server_tool_use', id: 'w', name: 'web_search', input: {} },
    { type: 'web_search_tool_result', tool_use_id: 'w', content: error },
  ];
  const lines = blocks.map((block) => reply('m', counts(1, 1), { content: [block] }));
  expect(await summarize(logOf(start('s', 1), ...lines))).toMatchObject({
    toolCallsByName: { web_search: 1 },
    toolFailures: 1,
  });
});

describe('a price', () => {
  const lines = [reply('m', counts(10, 1)), reply('n', counts(20, 1), { model: 'new' })];

  test.each([
    ['for every model', ({ usage }) => usage.inputTokens / 10, 3, []],
    ['for some', ({ model }) => (model === 'big' ? 2 : undefined), 2, ['new']],
    ['for none', () => Number.NaN, null, ['big', 'new']],
  ])('%s gives an estimate that says what it lacks', async (_, price, estimatedCostUsd, unpricedModels) => {
    const isEstimatePartial = unpricedModels.length > 0;
    expect(await summarize(logOf(...lines), { price })).toMatchObject({
      estimatedCostUsd,
      unpricedModels,
      isEstimatePartial,
    });
  });
});

describe('a period', () => {
  const day = (number) => [
    reply(`m${number}`, counts(number, 1), { day: number, content: [toolUse(`t${number}`, 'Read')] }),
    user([toolResult(`t${number}`, 'No', true)], { sessionId: 's', timestamp: at(number) }),
  ];
  const cost = { type: 'cost-state', sessionId: 's', totalCostUSD: 5 };

  test('takes its start and not its end, and no share of a reported cost', async () => {
    const summary = await summarize(logOf(...day(1), ...day(2), ...day(4), cost), { since: at(2), until: at(4) });
    expect(summary).toMatchObject({ usage: { inputTokens: 2 }, toolCalls: 1, toolFailures: 1, costUsd: null });
    expect(await summarize(logOf(...day(2), cost), { since: at(1) })).toMatchObject({
      costUsd: 5,
      isLowerBound: false,
    });
  });

  test('is a lower bound if a call has no time', async () => {
    const undated = reply('m', counts(1, 1), { timestamp: undefined });
    expect(await summarize(logOf(undated), { since: at(1) })).toMatchObject({ usageByModel: {}, isLowerBound: true });
  });

  test('must be of dates', async () => {
    await expect(summarize([], { since: '2026-01-01' })).rejects.toThrow('since must be a valid Date');
  });
});

test('a log in no known format is named, and is never an exact zero', async () => {
  const directory = directoryWith({ known: jsonl([reply('m', counts(1, 1))]), odd: '{"type":"step","tokens":5}\n' });
  const [known, odd] = [`${directory}/known`, `${directory}/odd`];
  expect(await summarize(readLogFile([odd, known]))).toMatchObject({ unknownLogs: [odd], isLowerBound: true });
  await expect(readModelCalls(readLogFile([odd, known]))).rejects.toMatchObject({ code: 'no_entries', file: odd });
  await expect(collect(readUpdates(readLogFile(odd)))).rejects.toMatchObject({ code: 'no_entries', file: odd });
});

test('zstd is read where Node can unpack it, and is refused by name elsewhere', async () => {
  const text = Buffer.from(jsonl([reply('m', counts(7, 1))]));
  // One frame with one raw block.
  const block = Buffer.alloc(3);
  block.writeUIntLE(text.length * 8 + 1, 0, 3);
  const frame = Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0]), block, text]);
  const file = `${directoryWith({ log: frame })}/log`;
  const refusal = { code: 'unreadable', message: expect.stringContaining('zstd') };
  await expect(summarize(readLog(frame))).rejects.toMatchObject(refusal);
  if ('createZstdDecompress' in zlib) expect((await summarize(readLogFile(file))).usage.inputTokens).toBe(7);
  else await expect(summarize(readLogFile(file))).rejects.toMatchObject({ ...refusal, file });
});

test('repeats are found among more ids than the first tables hold', async () => {
  const lines = (output) =>
    Array.from({ length: 7000 }, (_, n) =>
      reply(`m${n}`, counts(n, output), { uuid: `u${n}`, content: [toolUse(`t${n}`, 'Read')] }),
    );
  expect(await summarize(logOf(...lines(1), ...lines(2)))).toMatchObject({
    events: 7000,
    toolCalls: 7000,
    usage: { inputTokens: (6999 * 7000) / 2, outputTokens: 14_000 },
  });
});
