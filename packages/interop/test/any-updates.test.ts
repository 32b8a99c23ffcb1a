import { validateUIMessages } from 'ai';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { toUIMessages } from '../src/ai-sdk.js';
import { CRASH, readAsMessage, runAsAgent, spansOf, TURN } from './support.js';

const EXTRAS = [
  CRASH,
  { type: 'tool_call', id: 'edit', isErased: true },
  { type: 'text', id: 'lost', text: 'again' },
  { type: 'task', id: 'task', kind: 'subagent', toolCallId: 'agent', status: 'running' },
  { type: 'task', id: 'task', status: 'stopped' },
  { type: 'notice', id: 'back', kind: 'rewind', text: '', promptId: 'p' },
  { type: 'of_a_later_release', id: 'new' },
];
const cut = fc.nat(TURN.length).map((length) => TURN.slice(0, length));
const shuffled = fc.array(fc.constantFrom(...TURN, ...EXTRAS), { maxLength: 30, size: 'max' });

it("any cut or shuffle of updates is accepted by each library's own reader, and leaves nothing open", async () => {
  const property = fc.asyncProperty(fc.oneof(cut, shuffled, shuffled, shuffled), async (updates) => {
    const { message, errors } = await readAsMessage(updates);
    const { events } = await runAsAgent(updates);
    const { spans, started } = await spansOf(updates);

    expect(errors).toEqual(events.at(-1).type === 'RUN_ERROR' ? ['secret crash'] : []);
    expect(message.parts.filter(({ state = 'done' }) => state !== 'done' && !state.startsWith('output'))).toEqual([]);
    if (message.parts.length > 0) await validateUIMessages({ messages: [message] });
    expect(spans).toHaveLength(started);
    const messages = await toUIMessages(updates);
    if (messages.length > 0) await validateUIMessages({ messages });
  });
  await fc.assert(property, { seed: 20_261, numRuns: 300 });
});

it("makes of any turn the message that the AI SDK's own reader makes of its stream", async () => {
  const middle = fc.shuffledSubarray(TURN.slice(1, -1).filter(({ isErased }) => !isErased));
  const property = fc.asyncProperty(middle, fc.constantFrom(TURN.at(-1), CRASH), async (updates, end) => {
    const turn = [TURN[0], ...updates, end];

    expect((await toUIMessages(turn))[1]).toEqual((await readAsMessage(turn)).message);
  });
  await fc.assert(property, { seed: 20_262, numRuns: 200 });
});
