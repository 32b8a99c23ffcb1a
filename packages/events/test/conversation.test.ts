import { expect, test } from 'vitest';
import { readConversation } from '../src/index.js';
import { chat, logOf, rollout } from './other-logs.js';
import { assistant, classify, text, toolResult, toolUse, user } from './support.js';

const conversation = (...entries) => readConversation(entries.map(classify));

test('gives each block of a reply, and pairs each call with its result', async () => {
  const prompt = user('Look', { uuid: '1' });
  const items = await conversation(
    prompt,
    assistant({ id: 'm', content: [{ type: 'thinking', thinking: 'Hm' }] }),
    assistant({ id: 'm', content: [text('First')] }),
    assistant({ id: 'm', content: [toolUse('a', 'Read')] }),
    user([toolResult('a', 'contents')]),
    assistant({ id: 'm', content: [text('Second'), toolUse('b', 'Bash')] }),
    user('[Request interrupted by user]'),
    prompt,
    user([toolResult('earlier', 'oops', true)]),
    { type: 'system' },
    { type: 'result' },
  );
  expect(items).toMatchObject([
    { type: 'prompt', text: 'Look' },
    { type: 'thinking', text: 'Hm' },
    { type: 'text', text: 'First' },
    { type: 'tool_call', name: 'Read', status: 'succeeded', output: 'contents' },
    { type: 'text', text: 'Second' },
    { type: 'tool_call', name: 'Bash', status: 'interrupted', output: null },
    { type: 'notice', kind: 'context', text: '[Request interrupted by user]' },
    { type: 'tool_call', id: 'earlier', name: '', status: 'failed' },
    { type: 'turn_end' },
  ]);
});

test('keeps replies without an id apart', async () => {
  const items = await conversation(assistant({ content: 'One' }), assistant({ content: 'Two' }));
  expect(items.map((item) => item.text)).toEqual(['One', 'Two']);
});

test('shows a subagent once, from a progress entry or its own file', async () => {
  const own = assistant({ id: 'm', content: 'Found' }, { uuid: '1' });
  const copy = {
    type: 'progress',
    uuid: 'p',
    parentUuid: null,
    parentToolUseID: 'c',
    data: { agentId: 'a', message: own },
  };
  expect(await conversation(copy, own)).toMatchObject([{ text: 'Found', parentId: 'c' }]);
});

test.each([
  ['a Codex rollout', [rollout.meta('t'), rollout.prompt('Hi'), rollout.event('agent_message', { message: 'Hello' })]],
  ['a Gemini CLI chat', [chat.header('s'), chat.user('1', 'Hi'), chat.reply('2', 'Hello')]],
])('reads %s', async (_, entries) => {
  expect(await readConversation(logOf(...entries))).toMatchObject([
    { type: 'prompt', text: 'Hi' },
    { type: 'text', text: 'Hello' },
  ]);
});

test('a log of no known format is an error, not an empty conversation', async () => {
  await expect(readConversation(logOf({ speaker: 'bot' }))).rejects.toMatchObject({ code: 'no_entries' });
});
