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

test("an unknown model and fast mode have no price but the user's own", () => {
  const calls = [callOf('no-such-model', [1e6, 0, 1e6]), callOf('claude-opus-4-6', [1e6, 0], { isFast: true })];
  const own = {
    'no-such-model': { input_mtok: 2, output_mtok: 0 },
    'claude-opus-4-6:fast': { input_mtok: 30, output_mtok: 0 },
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
