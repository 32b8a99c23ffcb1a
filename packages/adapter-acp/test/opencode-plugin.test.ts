import { expect, it } from 'vitest';
import { CallOrder } from '../src/presets/opencode/plugin/call-order.js';
import { ModelCalls } from '../src/presets/opencode/plugin/model-calls.js';

const MODEL = { api: { id: 'real' }, cost: { input: 1e6, output: 2e6, cache: { read: 1e5, write: 0 } } };
const TOKENS = { input: 70, output: 15, reasoning: 5, cache: { read: 30, write: 0 } };

/** Reads a reply of these events, a byte at a time. */
async function callsAfter(events: object[], { breaksOff = false, model = MODEL } = {}) {
  const told = [];
  const calls = new ModelCalls((call) => told.push(call));
  const bytes = [...Buffer.from(events.map((event) => `data: ${JSON.stringify(event)}\r\n\r\n`).join(''))];
  const body = new ReadableStream({
    pull(controller) {
      if (bytes.length > 0) controller.enqueue(Uint8Array.of(bytes.shift()));
      else if (breaksOff) controller.error(new Error('Cut off'));
      else controller.close();
    },
  });
  calls.begin(model);
  const reading = calls.counting(new Response(body, { headers: { 'content-type': 'text/event-stream' } })).text();
  await Promise.allSettled([reading, calls.replyEnded]);
  return { calls, told };
}

const details = (input: string, output: string) => ({
  [`${input}_tokens`]: 100,
  [`${input}_tokens_details`]: { cached_tokens: 30 },
  [`${output}_tokens`]: 20,
  [`${output}_tokens_details`]: { reasoning_tokens: 5 },
});
const GEMINI = { promptTokenCount: 100, cachedContentTokenCount: 30, candidatesTokenCount: 15, thoughtsTokenCount: 5 };
const ANTHROPIC = [
  { message: { usage: { input_tokens: 70, cache_read_input_tokens: 30, output_tokens: 1 } } },
  { usage: { input_tokens: null, output_tokens: 20 } },
];

it.each([
  ['Chat Completions', [{ usage: null }, { usage: details('prompt', 'completion') }]],
  ['Responses', [{ response: { usage: details('input', 'output') } }]],
  ['Gemini', [{ usageMetadata: GEMINI }]],
  ['Anthropic', ANTHROPIC],
])('counts a reply of %s as it ends, and not again', async (_, events) => {
  const { calls, told } = await callsAfter(events);
  const expected = [{ model: 'real', cost: 113, tokens: { input: 70, cache: { read: 30 } } }];
  expect(told).toMatchObject(expected);

  calls.finish(TOKENS, 113);

  expect(told).toMatchObject(expected);
});

it("counts a reply that breaks off, and adds what only opencode's own count has", async () => {
  const { calls, told } = await callsAfter(ANTHROPIC.slice(0, 1), { breaksOff: true });

  calls.finish(TOKENS, 113);

  expect(told).toMatchObject([{ cost: 75 }, { cost: 38, tokens: { input: 0, output: 14, reasoning: 5 } }]);
});

it('takes a price of 0 for none, and waits for opencode where a reply names no tokens', async () => {
  const model = { ...MODEL, cost: { input: 0, output: 0, cache: { read: 0, write: 0 } } };
  const { calls, told } = await callsAfter([{ delta: { text: 'usage' } }], { model });

  calls.finish(TOKENS, 0);

  expect(told).toEqual([{ model: 'real', tokens: TOKENS, cost: null }]);
});

it('begins a call once the one before has its answer, and none after its turn', async () => {
  const order = new CallOrder();
  const calls = ['a', 'b', 'c'].map((id) => order.enter(id, 'bash'));

  order.follow({ type: 'permission.asked', properties: { id: 'request', tool: { callID: 'a' } } });
  order.follow({ type: 'permission.replied', properties: { requestID: 'request' } });
  order.follow({ type: 'session.status', properties: { status: { type: 'idle' } } });

  expect((await Promise.allSettled(calls)).map(({ status }) => status)).toEqual(['fulfilled', 'fulfilled', 'rejected']);
});

it.each([
  ['that another makes', 'execute', 'inner'],
  ['with the id of another', 'bash', 'outer'],
])('does not hold up a call %s', async (_, tool, id) => {
  const order = new CallOrder();
  await order.enter('outer', tool);

  await expect(order.enter(id, 'read')).resolves.toBeUndefined();
});
