import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileStore } from '@activecli/remote';
import { expect, onTestFinished, test } from 'vitest';
import { Journal } from '../src/journal/journal.js';
import { TurnLogReader } from '../src/journal/turn-log-reader.js';
import { TurnLogWriter } from '../src/journal/turn-log-writer.js';

const textRow = (id: string) => ({ type: 'update', update: { type: 'text', id, text: 'x'.repeat(20_000) } }) as const;
const idsOf = (rows) => rows.flatMap((row) => row.update?.id ?? []).join('');

test('a later writer finds every page and fences the earlier one, and a reader sees each row once', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'activecli-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const journal = new Journal(fileStore(folder), 'A/'.repeat(400));
  const [earlier, later] = [new TurnLogWriter(journal, 'turn'), new TurnLogWriter(journal, 'turn')];
  const reader = new TurnLogReader(journal, 'turn');
  const seen = [];
  const write = async (writer: TurnLogWriter, id: string) => {
    await writer.write(textRow(id));
    for await (const row of reader.readNew()) seen.push(row);
  };

  await earlier.open();
  for (const id of 'abcd') await write(earlier, id);
  expect(idsOf(await later.open())).toBe('abcd');
  await expect(write(earlier, 'X')).rejects.toMatchObject({ code: 'session_busy' });
  for (const id of 'efg') await write(later, id);

  expect(earlier.failed.aborted).toBe(true);
  expect(idsOf(seen)).toBe('abcdefg');
  expect(idsOf(await journal.page('turn', 0).load())).toBe('ab');
});
