import { describe, expect, test } from 'vitest';
import {
  AssistantEvent,
  GenericEvent,
  ResultEvent,
  readConversation,
  readLog,
  readUpdates,
  summarize,
} from '../src/index.js';
import { carrying } from '../src/wire.js';
import { assistant, jsonl, STREAM, text, user } from './support.js';
import { updatesOf } from './updates-support.js';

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

describe("an outside adapter's events", () => {
  const call = { toolUseId: 'c', toolName: 'sh', kind: 'execute', input: {}, paths: [] };
  const usage = { inputTokens: 3, outputTokens: 4, cacheReadTokens: 0, cacheCreationTokens: 0 };
  const reply = () => foreign(AssistantEvent, { toolCalls: [call] });
  const result = () => foreign(ResultEvent, { usage, costUsd: 0.5 });

  test('are read and counted when they carry their updates', async () => {
    const updates = [
      { type: 'tool_call', id: 'c', name: 'sh', kind: 'execute', status: 'succeeded' },
      { type: 'turn_end', id: 'e', status: 'completed' },
    ];
    const events = [foreign(GenericEvent, {}), carrying(reply(), [updates[0]]), carrying(result(), [updates[1]])];
    const read = [];
    for await (const update of readUpdates(events)) read.push(update);
    expect(read).toEqual(updates);
    const summary = await summarize(events);
    expect(summary).toMatchObject({ toolCallsByName: { sh: 1 }, usage, costUsd: 0.5 });
    expect(summary.unknownLogs).toBeUndefined();
  });

  test('are of no known format when they carry none', async () => {
    await expect(readUpdates([reply(), result()]).next()).rejects.toMatchObject({ code: 'no_entries' });
    expect(await summarize([reply(), result()])).toMatchObject({ unknownLogs: ['input'], isLowerBound: true });
  });
});

test('the events of a second copy of the package are read like our own', async () => {
  const copies = [];
  for await (const { raw } of readLog(jsonl([user('Hi'), assistant({ content: [text('Hello')] })])))
    copies.push({ raw });
  expect((await readConversation(copies)).map((item) => item.text)).toEqual(['Hi', 'Hello']);
});
