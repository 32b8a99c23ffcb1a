import { expect, test } from 'vitest';
import {
  AssistantEvent,
  PermissionRequestEvent,
  ResultEvent,
  readConversation,
  readLog,
  readUpdates,
  TextDeltaEvent,
  UserEvent,
} from '../src/index.js';
import { assistant, jsonl, STREAM, text, user } from './support.js';
import { outline, updatesOf, viewOf } from './updates-support.js';

/** An event of an adapter that overrides the getters, over an entry of its own. */
function foreign(Base, getters) {
  const event = new Base({ op: 'foreign' });
  for (const [name, value] of Object.entries(getters)) Object.defineProperty(event, name, { value });
  return event;
}

test('saved updates read back as they are, those of a later release too', async () => {
  const saved = [...(await updatesOf(STREAM)), { type: 'hologram', id: 'h' }];
  expect(await updatesOf([...saved, { type: 'text', id: 'broken', text: 7 }])).toEqual(saved);
});

test('a log of no known format is an error that names its fields, unless a decoder is given', async () => {
  const entries = [{ speaker: 'bot', words: 'Hi' }];
  await expect(updatesOf(entries)).rejects.toMatchObject({
    name: 'LogError',
    message: expect.stringContaining('speaker, words'),
  });
  const decoder = { decode: ({ words }) => [{ type: 'text', id: '1', text: words }] };
  expect(await updatesOf(entries, { decoder })).toEqual([{ type: 'text', id: '1', text: 'Hi' }]);
  expect(await updatesOf([])).toEqual([]);
});

test("an adapter's own event classes give updates through their getters", async () => {
  const call = { toolUseId: 'c', toolName: 'sh', kind: 'execute', input: { command: 'ls' }, paths: [] };
  const events = [
    foreign(TextDeltaEvent, { text: 'He' }),
    foreign(AssistantEvent, { text: 'Hello', thinking: '', toolCalls: [call] }),
    foreign(PermissionRequestEvent, call),
    foreign(UserEvent, { toolResults: [{ toolUseId: 'c', status: 'denied', text: 'No' }] }),
    foreign(ResultEvent, { endReason: 'max_turns' }),
    foreign(ResultEvent, { text: 'Only here' }),
  ];
  const updates = [];
  for await (const update of readUpdates(events)) updates.push(update);
  const { items } = viewOf(updates);
  expect(outline(items)).toEqual([
    'text Hello',
    'sh denied',
    'turn_end failed',
    'text Only here',
    'turn_end completed',
  ]);
  expect([items[1].detail.command, items[2].error.reason]).toEqual(['ls', 'max_turns']);
});

test('the events of a second copy of the package are read like our own', async () => {
  const copies = [];
  for await (const { raw } of readLog(jsonl([user('Hi'), assistant({ content: [text('Hello')] })])))
    copies.push({ raw });
  expect((await readConversation(copies)).map((item) => item.text)).toEqual(['Hi', 'Hello']);
});
