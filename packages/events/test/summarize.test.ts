import { describe, expect, test } from 'vitest';
import { summarize } from '../src/index.js';
import { assistant, classify, toolResult, toolUse, user } from './support.js';

const summary = (...entries) => summarize(entries.map(classify));
const tokens = (inputTokens, outputTokens) => ({
  inputTokens,
  outputTokens,
  cacheReadTokens: 0,
  cacheCreationTokens: 0,
});
const noon = (day) => `2026-01-0${day}T12:00:00.000Z`;

function line(uuid, id, output, { model = 'big', stop = 'end_turn', content = [], ...fields } = {}) {
  const usage = { input_tokens: 10, output_tokens: output };
  return assistant({ id, model, stop_reason: stop, content, usage }, { uuid, sessionId: 's', ...fields });
}

const streamed = (...args) => ({ ...line(...args), sessionId: undefined, session_id: 's' });

function result(input, cost, fields = {}) {
  const modelUsage = { big: { inputTokens: input, outputTokens: input / 10 } };
  return { type: 'result', session_id: 's', total_cost_usd: cost, modelUsage, usage: { input_tokens: 1 }, ...fields };
}

function costState(sessionId, totalCostUSD, inputTokens, startTime = 1) {
  return { type: 'cost-state', sessionId, totalCostUSD, startTime, modelUsage: { big: { inputTokens } } };
}

describe('a transcript', () => {
  test('counts a message once, by its last copy, and keeps the calls of every line', async () => {
    const first = line('1', 'm', 1, { stop: null, content: [toolUse('a', 'Read')], timestamp: noon(2) });
    expect(
      await summary(
        { type: 'permission-mode', permissionMode: 'plan' },
        first,
        line('2', 'm', 50, { content: [toolUse('b', 'Read')] }),
        line('3', 'n', 5, { model: 'small', content: [toolUse('c', '__proto__')], timestamp: noon(1) }),
        user('Go on', { permissionMode: 'default' }),
        { ...first, sessionId: 'resumed' },
      ),
    ).toEqual({
      events: 5,
      skippedLines: 0,
      toolCalls: 3,
      toolCallsByName: { Read: 2, ['__proto__']: 1 },
      toolFailures: 0,
      toolDenials: 0,
      toolDenialsByName: {},
      toolFailuresByName: {},
      toolInterruptions: 0,
      failedTurns: 0,
      permissionModes: ['plan', 'default'],
      startedAt: new Date(noon(1)),
      endedAt: new Date(noon(2)),
      usage: tokens(20, 55),
      usageByModel: { big: tokens(10, 50), small: tokens(10, 5) },
      usageBySession: { s: tokens(20, 55) },
      usageByDay: { '2026-01-02': tokens(10, 50), '2026-01-01': tokens(10, 5) },
      isLowerBound: false,
      costUsd: null,
      isCostLowerBound: false,
    });
  });

  test('counts a subagent once, whether in progress entries, in its own file or in both', async () => {
    const own = line('1', 'm', 7, { isSidechain: true, content: [toolUse('a', 'Grep')] });
    const { sessionId, ...inner } = own;
    const copy = { type: 'progress', uuid: 'p', sessionId, data: { message: inner } };
    for (const entries of [[own], [copy], [copy, own], [own, copy]]) {
      expect(await summary(...entries)).toMatchObject({ toolCalls: 1, usageBySession: { s: tokens(10, 7) } });
    }
  });

  test('counts days in the time zone that is asked for', async () => {
    const events = [classify(line('1', 'm', 1, { timestamp: noon(1) }))];
    const { usageByDay } = await summarize(events, { timeZone: 'Pacific/Auckland' });
    expect(usageByDay).toEqual({ '2026-01-02': tokens(10, 1) });
    await expect(summarize(events, { timeZone: 'Nowhere' })).rejects.toThrow('Nowhere');
  });

  test('is a lower bound when a message has no stop reason', async () => {
    expect(await summary(line('1', 'm', 1, { stop: null }))).toMatchObject({ isLowerBound: true });
  });

  test('does not list the model of an API failure', async () => {
    const failure = assistant({ id: 'm', model: '<synthetic>', usage: { input_tokens: 0 } });
    expect((await summary(failure)).usageByModel).toEqual({});
  });

  test.each([
    ['the latest', [costState('s', 1, 10), costState('s', 3, 20)], 3, false],
    ['one that later messages passed', [costState('s', 1, 10)], 1, true],
    ["each session's", [costState('s', 1, 20), costState('t', 2, 20, 2)], 3, false],
    ['the dearest of forks', [costState('s', 1, 20), costState('fork', 2, 40)], 2, true],
  ])('takes as its cost %s', async (_, states, costUsd, isCostLowerBound) => {
    expect(await summary(line('1', 'm', 10), ...states)).toMatchObject({ costUsd, isCostLowerBound });
  });
});

describe('a stream', () => {
  const zeros = result(0, 0, { modelUsage: {}, usage: {}, is_error: true });
  const fork = result(130, 3, { session_id: 'f', model_usage_since_last_result: result(30).modelUsage });

  test.each([
    ['the latest running total', [streamed('1', 'm', 1), result(100, 1), result(300, 3)], 300, 3],
    ["each session's own", [result(100, 1), result(50, 2, { session_id: 't' }), result(300, 3)], 350, 5],
    ['a total that counts from zero again', [result(300, 3), result(100, 1), result(200, 2)], 500, 5],
    ['files out of order', [result(300, 3, { written_at: noon(2) }), result(100, 1, { written_at: noon(1) })], 300, 3],
    ['the total before a failed start', [result(100, 1), zeros, result(300, 3), zeros], 300, 3],
    ['what a fork inherits once', [fork, result(100, 1), result(200, 2)], 230, 4],
    ['all of a fork that is read alone', [fork], 130, 3],
  ])('counts %s', async (_, entries, input, costUsd) => {
    expect(await summary(...entries)).toMatchObject({ usage: tokens(input, input / 10), costUsd, isLowerBound: false });
  });

  test('gives each day what its results added', async () => {
    const { usageByDay } = await summary(
      result(100, 1, { written_at: noon(1) }),
      result(300, 3, { written_at: noon(2) }),
    );
    expect(usageByDay).toEqual({ '2026-01-01': tokens(100, 10), '2026-01-02': tokens(200, 20) });
  });

  test('with an unfinished turn is a lower bound, without the opening figures', async () => {
    const bounds = { isLowerBound: true, isCostLowerBound: true };
    expect(await summary(result(100, 1), streamed('1', 'm', 1))).toMatchObject({ usage: tokens(100, 10), ...bounds });
    expect(await summary(streamed('1', 'm', 1))).toMatchObject({
      usage: tokens(0, 0),
      costUsd: null,
      isLowerBound: true,
    });
  });

  test('counts the final figures of partial messages until a result covers them', async () => {
    const partials = [
      { type: 'message_start', message: { model: 'big', usage: { input_tokens: 10, output_tokens: 1 } } },
      { type: 'message_delta', usage: { input_tokens: null, output_tokens: 40 } },
    ].map((event) => ({ type: 'stream_event', session_id: 's', event }));
    expect((await summary(...partials)).usageByModel).toEqual({ big: tokens(10, 40) });
    expect((await summary(...partials, result(100, 1))).usage).toEqual(tokens(100, 10));
  });

  test('from a CLI without modelUsage adds up the turns', async () => {
    const old = (cost) => result(0, cost, { modelUsage: undefined, usage: { input_tokens: 5 } });
    const totals = { usageByModel: { big: tokens(10, 0) }, costUsd: 2 };
    expect(await summary(streamed('1', 'm', 1), old(1), old(2))).toMatchObject(totals);
  });

  test('and its transcript count once, by the fuller of them', async () => {
    const stream = [streamed('1', 'm', 1), result(10, 1)];
    expect(await summary(...stream, line('1', 'm', 1))).toMatchObject({ usage: tokens(10, 1), costUsd: 1 });
    const longer = { usage: tokens(20, 6), costUsd: 1, isCostLowerBound: true };
    expect(await summary(...stream, line('1', 'm', 1), line('2', 'n', 5))).toMatchObject(longer);
  });

  test('tells failures, denials and interruptions apart', async () => {
    const error = (id, fields) => user([toolResult(id, 'no', true)], fields);
    expect(
      await summary(
        error('failed'),
        error('marked', { toolDenialKind: 'permission-rule' }),
        error('listed'),
        { type: 'system', subtype: 'permission_denied', tool_use_id: 'announced' },
        error('announced'),
        error('stopped', { toolCallEnded: 'stopped_before_run' }),
        result(10, 1, { permission_denials: ['marked', 'listed', 'stopped'].map((id) => ({ tool_use_id: id })) }),
        result(10, 1, { subtype: 'success', is_error: true }),
      ),
    ).toMatchObject({ toolFailures: 1, toolDenials: 3, toolInterruptions: 1, failedTurns: 1 });
  });
});
