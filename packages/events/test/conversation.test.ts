import { expect, test } from 'vitest';
import { readConversation } from '../src/index.js';
import { assistant, classify, text, toolResult, toolUse, user } from './support.js';

const conversation = (...entries) => readConversation(entries.map(classify));

test('joins a reply from its lines, and pairs each call with its result', async () => {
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
    { kind: 'prompt', text: 'Look' },
    {
      kind: 'reply',
      text: 'First\n\nSecond',
      thinking: 'Hm',
      toolCalls: [
        { toolName: 'Read', result: { status: 'succeeded', text: 'contents' } },
        { toolName: 'Bash', result: null },
      ],
      events: { length: 4 },
    },
    { kind: 'note', text: '[Request interrupted by user]' },
    { kind: 'tool_result', result: { toolUseId: 'earlier', status: 'failed' } },
    { kind: 'turn_end' },
  ]);
});

test('keeps replies without an id apart', async () => {
  const items = await conversation(assistant({ content: 'One' }), assistant({ content: 'Two' }));
  expect(items.map((item) => item.text)).toEqual(['One', 'Two']);
});

test('shows a subagent once, from a progress entry or its own file', async () => {
  const own = assistant({ id: 'm', content: 'Found' }, { uuid: '1' });
  const copy = { type: 'progress', uuid: 'p', data: { agentId: 'a', message: own } };
  expect(await conversation(copy, own)).toMatchObject([
    { text: 'Found', event: { agentId: 'a', isFromSubagent: true } },
  ]);
});
