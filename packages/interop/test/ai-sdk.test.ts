import { useChat } from '@ai-sdk/react';
import { createUIMessageStreamResponse, DefaultChatTransport, validateUIMessages } from 'ai';
import { act, createElement } from 'react';
import { create } from 'react-test-renderer';
import { expect, it, vi } from 'vitest';
import { toUIMessageStream } from '../src/ai-sdk.js';
import { CRASH, readAsMessage, TURN } from './support.js';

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
