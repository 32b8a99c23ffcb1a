import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ConversationIndex, listTurns } from '../src/journal/conversation-index.js';
import { Journal } from '../src/journal/journal.js';

test.each([
  ['journal-1.json', 0, 2],
  ['journal-1-charges.json', 0.75, 1],
])('the index of %s has spent $%d', async (name, spentUsd, turns) => {
  const stored = JSON.parse(readFileSync(new URL(`./fixtures/${name}`, import.meta.url), 'utf8'));
  const store = {
    open: async () => ({ append: async () => true }),
    load: async (key) => [{ name: '', rows: stored[key] }],
  };
  const journal = new Journal(store, 'fixture');
  expect(await ConversationIndex.open(journal, 'next')).toMatchObject({
    spentUsd,
    isNew: false,
    session: { id: 'agent-1' },
  });
  expect(await listTurns(journal)).toHaveLength(turns);
});
