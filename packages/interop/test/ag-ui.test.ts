import { expect, it } from 'vitest';
import { toAgUiEvents } from '../src/ag-ui.js';
import { CRASH, runAsAgent, TURN } from './support.js';

const calling = (name, more = {}) => ({ role: 'assistant', toolCalls: [{ function: { name, ...more } }] });

it("is folded into messages by AG-UI's client", async () => {
  const { messages, events } = await runAsAgent(TURN);

  expect(messages).toMatchObject([
    { role: 'reasoning', content: 'secret thought' },
    { id: 'lost' },
    { role: 'assistant', content: 'secret reply' },
    calling('Write', { arguments: '{"path":"secret.txt"}' }),
    { role: 'tool', toolCallId: 'edit', content: 'secret written' },
    calling('Bash'),
    { role: 'tool', toolCallId: 'rm', metadata: { activecli: { status: 'denied' } } },
    calling('Agent'),
    { role: 'tool', toolCallId: 'agent' },
    { ...calling('Bash'), subagentRunId: 'agent' },
    { role: 'tool', toolCallId: 'make', content: 'secret error' },
    { content: 'secret aside', subagentRunId: 'agent' },
    { role: 'activity', activityType: 'activecli.plan' },
    { role: 'user', content: 'secret steering' },
    { role: 'assistant', content: 'secret end' },
  ]);
  expect(events).toContainEqual({ type: 'CUSTOM', name: 'activecli.erased', value: { id: 'lost' } });
  expect(events.at(-1)).toMatchObject({ outcome: { type: 'success' }, usage: [{ inputTokens: 111, outputTokens: 5 }] });
});

it.each([
  ['an interrupt', [{ ...CRASH, status: 'interrupted' }], { type: 'RUN_FINISHED', outcome: { type: 'cancelled' } }],
  ['a log that stops short', [], { type: 'RUN_FINISHED', outcome: { type: 'cancelled' } }],
  ['a crash', [CRASH], { type: 'RUN_ERROR', code: 'exited', message: 'secret crash' }],
])('says how it ended after %s', async (_, ending, last) => {
  const { events } = await runAsAgent([...TURN.slice(0, 12), ...ending]);

  expect(events.at(-1)).toMatchObject(last);
  expect(events).toContainEqual(expect.objectContaining({ type: 'TOOL_CALL_RESULT', toolCallId: 'edit' }));
});

it("is refused without the run's ids", () => {
  expect(() => toAgUiEvents(TURN, { threadId: 'a' })).toThrow('{ threadId, runId }');
});

it("counts the tokens that only a turn's end reports, under its model if there was but one", async () => {
  const tokens = (outputTokens) => ({ inputTokens: 0, outputTokens, cacheReadTokens: 0, cacheCreationTokens: 0 });
  const call = (model, count) => ({ type: 'usage', id: model, status: 'finished', model, usage: tokens(count) });
  const end = (id, count) => ({ type: 'turn_end', id, status: 'completed', usage: tokens(count) });
  const outputOf = async (...updates) =>
    (await runAsAgent(updates)).events.at(-1).usage.map(({ model, outputTokens }) => `${model} ${outputTokens}`);

  expect(await outputOf(end('one', 20))).toEqual(['undefined 20']);
  expect(await outputOf(call('a', 5), end('one', 500), call('b', 7), end('two', 7))).toEqual(['a 500', 'b 7']);
  expect(await outputOf(call('a', 5), call('b', 1), end('one', 16))).toEqual(['a 5', 'b 1', 'undefined 10']);
  expect(await outputOf(call('a', 5), end('one', 3))).toEqual(['a 5']);
});
