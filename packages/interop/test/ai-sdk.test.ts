import { useChat } from '@ai-sdk/react';
import { createUIMessageStreamResponse, DefaultChatTransport, validateUIMessages } from 'ai';
import { act, createElement } from 'react';
import { create } from 'react-test-renderer';
import { describe, expect, it, vi } from 'vitest';
import { toUIMessageStream, toUIMessages } from '../src/ai-sdk.js';
import { CRASH, chatOf, readAsMessage, SDKS, TURN } from './support.js';

const PARTS = [
  { type: 'step-start' },
  { type: 'reasoning', text: 'secret thought', state: 'done' },
  { type: 'text', text: 'secret reply', state: 'done' },
  { toolName: 'Write', state: 'output-available', input: { path: 'secret.txt' }, approval: { approved: true } },
  { type: 'step-start' },
  { toolName: 'Bash', state: 'output-denied', approval: { approved: false } },
  { type: 'step-start' },
  { toolName: 'Agent', state: 'output-available', output: 'secret finding' },
  { toolName: 'Bash', state: 'output-error', errorText: 'secret error', toolMetadata: { parentId: 'agent' } },
  { type: 'data-subagent', data: { text: 'secret aside' } },
  { type: 'data-plan', data: { entries: [{ text: 'secret step' }] } },
  { type: 'steering-message', parts: [{ text: 'secret steering' }] },
  { type: 'step-start' },
  { type: 'text', text: 'secret end' },
];

function Page({ options, onRender }) {
  onRender(useChat(options));
  return null;
}

/** Renders `useChat`, and sends one message through the SDK's own transport. */
async function chatWith(updates) {
  vi.stubGlobal('IS_REACT_ACT_ENVIRONMENT', true);
  const fetch = async () => createUIMessageStreamResponse({ stream: toUIMessageStream(updates) });
  const onToolCall = vi.fn();
  let chat = null;
  const onRender = (latest) => {
    chat = latest;
  };
  const options = { transport: new DefaultChatTransport({ fetch }), onToolCall };
  await act(() => create(createElement(Page, { options, onRender })));
  await act(() => chat.sendMessage({ text: 'secret prompt' }));
  return { ...chat, onToolCall };
}

it('is read by readUIMessageStream, without the text that was erased', async () => {
  expect(await readAsMessage(TURN)).toMatchObject({ message: { parts: PARTS }, errors: [] });
});

it('is read by useChat, which runs no tool, and can send the message back', async () => {
  const { messages, status, onToolCall } = await chatWith(TURN);

  expect([status, onToolCall.mock.calls]).toEqual(['ready', []]);
  expect(await validateUIMessages({ messages })).toMatchObject([{ role: 'user' }, { role: 'assistant', parts: PARTS }]);
});

it('gives useChat the error of a crash, with the open call ended', async () => {
  const { messages, status, error } = await chatWith([...TURN.slice(0, 13), CRASH]);

  expect([status, error.message]).toEqual(['error', 'secret crash']);
  expect(messages[1].parts).toContainEqual(expect.objectContaining({ toolName: 'Write', state: 'output-error' }));
});

it('reports an error of the updates themselves, and lets go of them when cancelled', async () => {
  const left = vi.fn();
  async function* failing() {
    try {
      yield* TURN.slice(0, 7);
      throw new Error('The log is damaged.');
    } finally {
      left();
    }
  }
  expect((await readAsMessage(failing())).errors).toEqual(['The log is damaged.']);

  const reader = toUIMessageStream(failing()).getReader();
  await reader.read();
  await reader.cancel();
  await expect.poll(() => left.mock.calls.length).toBe(2);
});

it.each(SDKS)(
  "gives the $release client every part, the prompt's id and the cost, also of a failed turn",
  async ({ sdk }) => {
    const replyTo = async (updates) => {
      const fetch = async () => sdk.createUIMessageStreamResponse({ stream: toUIMessageStream(updates) });
      const chat = chatOf(sdk, { fetch });
      await chat.sendMessage({ text: 'secret prompt' });
      return chat.lastMessage;
    };

    expect(await replyTo(TURN)).toMatchObject({
      id: 'p:reply',
      parts: PARTS,
      metadata: { promptId: 'p', status: 'completed', costUsd: 0.5, usage: TURN.at(-1).usage },
    });
    expect((await replyTo([TURN[0], { ...CRASH, costUsd: 2 }])).metadata).toEqual({
      promptId: 'p',
      status: 'failed',
      costUsd: 2,
    });
  },
);

it('reads all the updates though nobody reads the stream, so that a dead page holds up no agent', async () => {
  const readToEnd = vi.fn();
  function* updates() {
    yield* TURN;
    readToEnd();
  }
  toUIMessageStream(updates());

  await expect.poll(() => readToEnd.mock.calls.length).toBe(1);
});

const prompt = (id) => ({ type: 'prompt', id, text: `Prompt ${id}` });
const text = (id, more = {}) => ({ type: 'text', id, text: id, isDone: true, ...more });
const end = (id, more = {}) => ({ type: 'turn_end', id: `${id}:end`, status: 'completed', ...more });
const outlineOf = async (updates) =>
  (await toUIMessages(updates)).map(({ id, parts }) => [id, ...parts.flatMap((part) => part.text ?? part.state ?? [])]);

it('gives no cost for several turns unless each has one', async () => {
  const costOf = async (last) => (await readAsMessage([...TURN, prompt('b'), end('b', last)])).message.metadata.costUsd;

  expect([await costOf({ costUsd: 1 }), await costOf({})]).toEqual([1.5, undefined]);
});

describe('toUIMessages', () => {
  it('gives each prompt and its reply, as the stream does', async () => {
    const messages = await toUIMessages([...TURN, { ...prompt('b'), imageCount: 2 }]);

    expect(await validateUIMessages({ messages })).toEqual([
      { id: 'p', role: 'user', metadata: { promptId: 'p' }, parts: [{ type: 'text', text: 'secret prompt' }] },
      (await readAsMessage(TURN)).message,
      {
        id: 'b',
        role: 'user',
        metadata: { promptId: 'b', imageCount: 2 },
        parts: [{ type: 'text', text: 'Prompt b' }],
      },
    ]);
    expect(await toUIMessages([])).toEqual([]);
  });

  it('leaves the last turn open, and closes an earlier one that has no end', async () => {
    const asking = (id) => ({ type: 'tool_call', id, name: 'Bash', kind: 'execute', input: {}, status: 'asking' });

    expect(await outlineOf([prompt('a'), asking('x'), prompt('b'), asking('y')])).toEqual([
      ['a', 'Prompt a'],
      ['a:reply', 'output-denied'],
      ['b', 'Prompt b'],
      ['b:reply', 'approval-requested'],
    ]);
  });

  it('leaves out what was rewound or erased, and gives a turn that the agent began a message of its own', async () => {
    const rewind = { type: 'notice', id: 'r', kind: 'rewind', text: '', promptId: 'b' };
    const first = [prompt('a'), text('kept'), text('lost'), end('a'), text('lost', { isErased: true })];

    expect(await outlineOf([...first, prompt('b'), text('gone'), end('b'), rewind, text('unasked')])).toEqual([
      ['a', 'Prompt a'],
      ['a:reply', 'kept'],
      ['unasked:reply', 'unasked'],
    ]);
  });

  it('puts the end of background work in the turn that began it', async () => {
    const call = { type: 'tool_call', id: 'c', name: 'Bash', kind: 'execute', input: {}, status: 'running' };
    const task = { type: 'task', id: 't', kind: 'command', toolCallId: 'c' };
    const late = { type: 'tool_call', id: 'c', status: 'succeeded', output: 'late' };

    expect(await outlineOf([prompt('a'), call, task, end('a'), prompt('b'), late, text('two'), end('b')])).toEqual([
      ['a', 'Prompt a'],
      ['a:reply', 'output-available'],
      ['b', 'Prompt b'],
      ['b:reply', 'two'],
    ]);
  });

  it('rejects if the updates do', async () => {
    async function* failing() {
      yield prompt('a');
      throw new Error('The log is damaged.');
    }
    await expect(toUIMessages(failing())).rejects.toThrow('The log is damaged.');
  });
});
