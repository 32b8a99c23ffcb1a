import { describe, expect, it } from 'vitest';
import { ClaudeDecoder } from '../src/claude.js';

const totals = (byModel: Record<string, [number, number]>) => {
  const entries = Object.entries(byModel).map(([model, [inputTokens, outputTokens]]) => [
    model,
    { inputTokens, outputTokens },
  ]);
  return {
    type: 'control_response',
    response: { response: { session: { model_usage: Object.fromEntries(entries) } } },
  };
};
const reply = (agent: string | null, model: string, input: number, more = {}) => ({
  type: 'assistant',
  parent_tool_use_id: agent,
  message: {
    id: `msg_of_agent_${agent}`,
    model,
    content: [],
    usage: { input_tokens: input, output_tokens: 1, ...more },
  },
});
const stream = (event: object) => ({ type: 'stream_event', event });

function finishedIn(entries) {
  const decoder = new ClaudeDecoder();
  const updates = [...entries.flatMap((entry) => decoder.decode(entry)), ...decoder.end()];
  return updates.filter(({ type, status }) => type === 'usage' && status === 'finished');
}
const callsIn = (...entries) =>
  finishedIn(entries).map(({ model, usage }) => [model, usage.inputTokens, usage.outputTokens]);

describe("the CLI's running totals", () => {
  it('give each of two subagents that end together the output of its own model', () => {
    const after = totals({ 'opus[1m]': [1010, 800], haiku: [10, 5000] });
    const calls = callsIn(totals({ 'opus[1m]': [1000, 500] }), reply('a', 'haiku', 10), reply('b', 'opus', 10), after);
    expect(calls).toEqual([
      ['haiku', 10, 5000],
      ['opus', 10, 300],
    ]);
  });

  it('leave a call open until they have it, and count a later entry of it no second time', () => {
    const [a, b] = [reply('a', 'opus', 10), reply('b', 'opus', 30)];
    expect(callsIn(totals({}), a, b, totals({ alias: [30, 7] }), b, totals({ alias: [40, 16] }), a)).toEqual([
      ['opus', 30, 7],
      ['opus', 10, 9],
    ]);
  });

  it('are not set back by a result that was held back', () => {
    const result = { type: 'result', num_turns: 1, modelUsage: { opus: { inputTokens: 1, outputTokens: 1 } } };
    const reading = totals({ opus: [10, 4] });
    expect(callsIn(totals({}), reading, result, reading)).toEqual([['opus', 10, 4]]);
  });

  it('do not take a streamed call that they already have for an unseen one', () => {
    const start = stream({ type: 'message_start', message: reply(null, 'opus', 10).message });
    const end = [stream({ type: 'message_delta', usage: { output_tokens: 4 } }), stream({ type: 'message_stop' })];
    const calls = callsIn(
      totals({}),
      start,
      totals({ opus: [10, 4] }),
      ...end,
      totals({ opus: [10, 4], haiku: [5, 2] }),
    );
    expect(calls).toEqual([
      ['opus', 10, 4],
      ['haiku', 5, 2],
    ]);
  });
});

it('gives the figures that a price depends on', () => {
  const usage = {
    cache_creation_input_tokens: 9,
    cache_creation: { ephemeral_1h_input_tokens: 6 },
    output_tokens_details: { thinking_tokens: 1 },
    server_tool_use: { web_search_requests: 2 },
    speed: 'fast',
  };
  expect(finishedIn([reply(null, 'opus', 10, usage)])).toMatchObject([
    { usage: { cacheCreationTokens: 9 }, cacheCreation1hTokens: 6, reasoningTokens: 1, webSearches: 2, isFast: true },
  ]);
});
