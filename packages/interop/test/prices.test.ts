import { calcPrice } from '@pydantic/genai-prices';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { listPrice, listPriceWith } from '../src/prices.js';

const callOf = (model, [inputTokens, outputTokens, cacheReadTokens = 0, cacheCreationTokens = 0], more = {}) => ({
  agent: 'claude',
  model,
  time: new Date('2026-02-01'),
  usage: { inputTokens, outputTokens, cacheReadTokens, cacheCreationTokens },
  cacheCreation1hTokens: 0,
  webSearches: 0,
  isFast: false,
  isAggregate: false,
  ...more,
});

test("a call costs what the table's own calculation says, across tiers, dates and hours", () => {
  const models = fc.constantFrom(
    ['claude', 'claude-sonnet-4-5-20250929', 'anthropic'],
    ['claude', 'claude-opus-4-6', 'anthropic'],
    ['claude', 'us.anthropic.claude-sonnet-4-5-20250929-v1:0', 'aws'],
    ['claude', 'deepseek-chat', 'deepseek'],
    ['codex', 'gpt-5.5', 'openai'],
    ['gemini', 'gemini-2.5-pro', 'google'],
  );
  const counts = fc.array(fc.nat(120_000), { minLength: 5, maxLength: 5 });
  const times = fc.date({ min: new Date('2026-03-11'), max: new Date('2026-03-15'), noInvalidDate: true });
  const property = fc.property(
    models,
    counts,
    times,
    ([agent, model, providerId], [input, output, read, short, long], time) => {
      const webSearches = providerId === 'anthropic' ? output % 3 : 0;
      const call = callOf(model, [input, output, read, short + long], {
        agent,
        time,
        cacheCreation1hTokens: long,
        webSearches,
      });
      const usage = {
        input_tokens: input + read + short + long,
        output_tokens: output,
        cache_read_tokens: read,
        cache_write_tokens: short + long,
        cache_write_1h_tokens: long,
        web_searches: webSearches,
      };
      expect(listPrice(call)).toBeCloseTo(calcPrice(usage, model, { providerId, timestamp: time }).total_price, 9);
    },
  );
  fc.assert(property, { seed: 15, numRuns: 300 });
});

test('a sum of calls is not priced as one long context', () => {
  const cost = (isAggregate) => listPrice(callOf('claude-sonnet-4-5', [1e6, 0], { isAggregate }));
  expect([cost(false), cost(true)]).toEqual([6, 3]);
});

test("an unknown model, and a fast mode that no source prices, have no price but the user's own", () => {
  const calls = [callOf('no-such-model', [1e6, 0, 1e6]), callOf('claude-sonnet-5-6', [1e6, 0], { isFast: true })];
  const own = {
    'no-such-model': { input_mtok: 2, output_mtok: 0 },
    'claude-sonnet-5-6:fast': { input_mtok: 30, output_mtok: 0 },
  };
  expect([calls.map(listPrice), calls.map(listPriceWith(own))]).toEqual([
    [null, null],
    [4, 30],
  ]);
});

test.each([
  ['claude-sonnet-4.5', 'claude-sonnet-4-5', 'anthropic'],
  ['gemini-2.5-pro', 'gemini-2.5-pro', 'google'],
  ['models/gemini-2.5-pro', 'gemini-2.5-pro', 'google'],
  ['anthropic/claude-opus-4-6', 'claude-opus-4-6', 'anthropic'],
  ['my-gateway/gpt-5.5', 'gpt-5.5', 'openai'],
  ['xai/grok-4-fast', 'grok-4-fast', 'x-ai'],
  ['openrouter/deepseek/deepseek-chat', 'deepseek/deepseek-chat', 'openrouter'],
  [
    'amazon-bedrock/us.anthropic.claude-sonnet-4-5-20250929-v1:0',
    'us.anthropic.claude-sonnet-4-5-20250929-v1:0',
    'aws',
  ],
])('%s, as an ACP agent spells it, costs what %s does at %s', (spelling, model, providerId) => {
  const call = callOf(spelling, [1000, 100], { agent: 'acp' });
  const listed = calcPrice({ input_tokens: 1000, output_tokens: 100 }, model, { providerId, timestamp: call.time });
  expect(listPrice(call)).toBeCloseTo(listed.total_price, 9);
});

test.each([
  'unknown',
  'auto',
  'sonnet',
  '',
  '/',
  'openai/',
  'constructor',
  'anthropic/my-model',
  'claude-opus-4.6-fast',
  'ollama/deepseek-r1:8b',
])('no price is made up for "%s"', (model) => {
  expect(listPriceWith({})(callOf(model, [1000, 100], { agent: 'acp' }))).toBeNull();
});

test.each([
  [new Map(), 'plain object'],
  [{ mine: 3 }, '"mine" is not an object'],
  [{ mine: { input_mtok: 3 } }, '"mine" lacks output_mtok'],
  [{ mine: { input_mtok: -1, output_mtok: 1 } }, '"mine" has -1 for input_mtok'],
])('the rates %j are refused', (rates, words) => {
  expect(() => listPriceWith(rates)).toThrow(words);
});

const LATE = new Date('2026-12-01');

test.each([
  ['gpt-5.5', { isFast: true }, 1.25],
  ['gpt-5.5', { serviceTier: 'flex' }, 0.25],
  ['gpt-5.5', { serviceTier: 'scale' }, null],
  ['gpt-5.5', { isFast: true, time: new Date('2026-06-01') }, null],
  ['claude-haiku-4-5', { serviceTier: 'batch' }, 0.05],
  ['claude-haiku-4-5', { serviceTier: 'priority' }, null],
  ['claude-opus-5-6', { serviceTier: 'priority' }, null],
  ['claude-opus-5-6', { isFast: true }, 0.8],
])('%s with %j is priced at its tier, or not at all', (model, fields, usd) => {
  const standard = listPrice(callOf(model, [1e5, 0], { time: LATE }));
  const call = callOf(model, [1e5, 0], { time: LATE, ...fields });
  expect([listPrice(call), listPrice({ ...call, isFast: false, serviceTier: undefined, time: LATE })]).toEqual([
    usd,
    standard,
  ]);
  expect(
    listPriceWith({ [`${model}:${fields.serviceTier ?? 'fast'}`]: { input_mtok: 70, output_mtok: 0 } })(call),
  ).toBe(7);
});

test.each([
  ['claude-opus-5-6', 4],
  ['claude-opus-5.6', 4],
  ['anthropic/claude-opus-5-6', 4],
  ['claude-opus-5-6-20261101', 4],
  ['claude-opus-5-6[1m]', 4],
  ['claude-opus-5-6-fast', null],
  ['us.anthropic.claude-opus-5-6', null],
  ['claude-opus-5-60', null],
  ['constructor', null],
])("%s takes Claude Code's own rate of %s", (model, usd) => {
  expect(listPrice(callOf(model, [1e6, 0]))).toBe(usd);
});

test.each(['us.openai.gpt-6-sol', 'amazon-bedrock/us.openai.gpt-6-sol', 'us.amazon.nova-pro-v1:0'])(
  "%s has Bedrock's price",
  (model) => {
    const listed = calcPrice({ input_tokens: 1e5 }, model.replace(/.*\//, ''), { providerId: 'aws', timestamp: LATE });
    expect(listPrice(callOf(model, [1e5, 0], { agent: 'codex', time: LATE }))).toBeCloseTo(listed.total_price, 9);
  },
);
