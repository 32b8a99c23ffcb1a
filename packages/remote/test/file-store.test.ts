import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { fileStore } from '../src/index.js';
import { storeChecks } from '../src/testing.js';

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'activecli-store-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

describe('the checks for a store', () => {
  const names = storeChecks(null).map(({ name }) => name);
  const run = (name, connect) => storeChecks(connect)[names.indexOf(name)].run();

  it.each(names)('pass on fileStore, which %s', (name) => {
    const folder = join(scratch(), 'new');
    return run(name, () => fileStore(folder));
  });

  it('fail on a store that lets every writer in', async () => {
    const store = fileStore(scratch());
    const open = async (id) => ({
      isCurrent: async () => true,
      append: async (file) => (await store.open(id)).append(file),
    });
    const name = names.find((candidate) => candidate.startsWith('stores nothing'));

    await expect(run(name, () => ({ ...store, open }))).rejects.toThrow();
  });
});

it('gives back a row that nests deeper than a log may', async () => {
  const store = fileStore(scratch());
  const json = `${'{"a":'.repeat(800)}1${'}'.repeat(800)}`;
  await (await store.open('chat')).append({ name: '', rows: [JSON.parse(json)] });

  expect(JSON.stringify((await store.load('chat'))[0].rows[0])).toBe(json);
});

describe('a store of format 1', () => {
  const STORED = [
    { name: '', rows: ['첫째', 'second'].map((text) => ({ type: 'user', text })) },
    { name: 'subagents/agent-a', rows: [{ type: 'assistant', text: 'aside' }] },
  ];

  function fixture() {
    const folder = scratch();
    cpSync(new URL('fixtures/file-store-1', import.meta.url), folder, { recursive: true });
    const path = (number) => join(folder, '%0043hat-1', `${number}.jsonl`);
    const edit = (number, change) => writeFileSync(path(number), change(readFileSync(path(number), 'utf8')));
    return { store: fileStore(folder), path, edit };
  }

  it.each([
    ['as it is', (text) => text],
    ['with a byte order mark and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['with no last line feed', (text) => text.trimEnd()],
    ['with blank lines', (text) => text.replaceAll('\n', '\n\n')],
  ])('opens whole %s', async (_, change) => {
    const { store, edit } = fixture();
    for (const number of [1, 3]) edit(number, change);

    expect(await store.load('Chat-1')).toEqual(STORED);
  });

  it('goes on after a line that a crash cut short, in a file for its owner alone', async () => {
    const { store, path } = fixture();
    appendFileSync(path(3), '{"name":"","rows":[{"ty');
    await (await store.open('Chat-1')).append({ name: 'next', rows: [{}] });

    expect(await store.load('Chat-1')).toEqual([...STORED, { name: 'next', rows: [{}] }]);
    expect(statSync(path(4)).mode & 0o077).toBe(0);
  });

  it.each([
    ['a damaged line', (text) => text.replace('"subagents', ''), /1\.jsonl is damaged in line 3/],
    ['a lost end', (text) => text.split('\n').slice(0, 2).join('\n'), /1\.jsonl has lost its end/],
    ['a later format', (text) => text.replace('"version":1', '"version":2'), /has format 2/],
  ])('names %s', async (_, change, message) => {
    const { store, edit } = fixture();
    edit(1, change);

    await expect(store.load('Chat-1')).rejects.toThrow(message);
  });
});
