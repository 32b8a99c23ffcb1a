import { calcPrice } from '@pydantic/genai-prices';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Prices } from '../src/log/usage/prices.js';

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
  const prices = new Prices();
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
      expect(prices.priceOf(call)).toBeCloseTo(calcPrice(usage, model, { providerId, timestamp: time }).total_price, 9);
    },
  );
  fc.assert(property, { seed: 15, numRuns: 300 });
});

test('a sum of calls is not priced as one long context', () => {
  const { priceOf } = new Prices();
  const cost = (isAggregate) => priceOf(callOf('claude-sonnet-4-5', [1e6, 0], { isAggregate }));
  expect([cost(false), cost(true)]).toEqual([6, 3]);
});

test("an unknown model and fast mode have no price but the user's own", () => {
  const calls = [callOf('no-such-model', [1e6, 0, 1e6]), callOf('claude-opus-4-6', [1e6, 0], { isFast: true })];
  const own = new Map([
    ['no-such-model', { input_mtok: 2, output_mtok: 0 }],
    ['claude-opus-4-6:fast', { input_mtok: 30, output_mtok: 0 }],
  ]);
  expect([calls.map(new Prices().priceOf), calls.map(new Prices(own).priceOf)]).toEqual([
    [null, null],
    [4, 30],
  ]);
});
