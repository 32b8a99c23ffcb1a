import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { awaitingCompaction } from '../src/presets/copilot/compaction.js';

const said = (text) => ({ params: { update: { sessionUpdate: 'agent_message_chunk', content: { text } } } });
const MESSAGES = {
  done: said('Compacted conversation history and removed 2 messages.'),
  reply: said('Hello'),
  tokens: { params: { type: 'session.compaction_complete' } },
  end: { id: 1, result: { stopReason: 'end_turn' } },
};

function connect() {
  const passed = [];
  const dispatch = (message) => {
    if (!extension.receive(message)) passed.push(Object.keys(MESSAGES).find((name) => MESSAGES[name] === message));
  };
  const extension = awaitingCompaction({ dispatch }, {});
  return (names) => {
    for (const name of names.split(' ').filter(Boolean)) dispatch(MESSAGES[name]);
    return passed.splice(0).join(' ');
  };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

it("passes on a compaction's tokens before the end of its turn, in whichever order they come", () => {
  const send = connect();

  expect(send('tokens done end')).toBe('tokens done end');
  expect(send('done end tokens')).toBe('done tokens end');
  expect(send('done tokens end')).toBe('done tokens end');
  expect(send('reply end')).toBe('reply end');
  expect(vi.getTimerCount()).toBe(0);
});

it('ends the turn if the tokens never come', () => {
  const send = connect();

  expect(send('done end')).toBe('done');
  vi.runAllTimers();
  expect(send('')).toBe('end');
  expect(send('reply end')).toBe('reply end');
});
