import { appendFileSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, Serializer } from 'node:v8';
import { crc32 } from 'node:zlib';
import { beforeEach, expect, test, vi } from 'vitest';
import { summarize } from '../src/index.js';
import { readLogFile } from '../src/node.js';
import { directoryWith, letFilesSettle } from './support.js';

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));
const LOG = fixture('usage-cache-log.jsonl').toString();
const DAY_MS = 86_400_000;

beforeEach(letFilesSettle);

function setUp(content = LOG) {
  const directory = directoryWith({ log: content });
  const [log, cacheDirectory] = [join(directory, 'log'), join(directory, 'cache')];
  async function read(options = { cacheDirectory }) {
    const [calls, skipped] = [[], []];
    const onSkipped = ({ file, line, reason }) => skipped.push([file, line, reason]);
    const summary = await summarize(readLogFile(log, { ...options, onSkipped }), {
      onModelCall: (call) => calls.push(call),
    });
    return { summary, calls, skipped };
  }
  return { log, cacheDirectory, read, entryPath: () => join(cacheDirectory, readdirSync(cacheDirectory)[0]) };
}

const shardIn = (bytes) => deserialize(bytes.subarray(4));
const entryIn = (bytes) => [...shardIn(bytes).entries.values()][0];

function bytesOf(entry) {
  const serializer = new Serializer();
  serializer.writeHeader();
  serializer.writeValue(entry);
  const bytes = Buffer.concat([Buffer.alloc(4), serializer.releaseBuffer()]);
  bytes.writeUInt32LE(crc32(bytes.subarray(4)));
  return bytes;
}

test('gives the same figures and damage, and holds no text', async () => {
  const { log, read, entryPath } = setUp();
  const afresh = await read({});
  expect(afresh.skipped).toHaveLength(1);
  expect([await read(), await read()]).toEqual([afresh, afresh]);
  expect(LOG).toContain('private');
  expect(readFileSync(entryPath(), 'latin1').replaceAll(log, '')).not.toContain('private');
});

test('writes version 3 as the fixture has it, and answers from such an entry without the log', async () => {
  const stored = entryIn(fixture('usage-cache-v3.digest'));
  const full = setUp();
  const expected = await full.read();
  expect(entryIn(readFileSync(full.entryPath())).value).toEqual(stored.value);

  const empty = setUp('');
  await empty.read();
  const shard = shardIn(readFileSync(empty.entryPath()));
  const filled = {
    ...shard,
    entries: new Map([[empty.log, { ...shard.entries.get(empty.log), value: stored.value }]]),
  };
  writeFileSync(empty.entryPath(), bytesOf(filled));
  expect((await empty.read()).summary).toEqual(expected.summary);
  const others = [bytesOf({ ...filled, version: 4 }), bytesOf({ ...filled, node: 'v1.0.0' })];
  for (const other of [...others, fixture('usage-cache-v1.digest'), fixture('usage-cache-v2.digest')]) {
    writeFileSync(empty.entryPath(), other);
    expect((await empty.read()).summary.events).toBe(0);
  }
});

test('sees a log that grew, and one that was replaced by another of its size and time', async () => {
  const { log, read } = setUp();
  const before = await read();
  appendFileSync(log, '{"type":"summary"}\n');
  utimesSync(log, 1000, 1000);
  expect((await read()).summary.events).toBe(before.summary.events + 1);
  const { ctimeMs } = statSync(log);
  const changed = readFileSync(log, 'utf8').replace('"input_tokens":10', '"input_tokens":90');
  while (statSync(log).ctimeMs === ctimeMs) writeFileSync(log, changed);
  utimesSync(log, 1000, 1000);
  expect((await read()).summary.usage.inputTokens).toBe(before.summary.usage.inputTokens + 80);
});

test('does not cache a log that could still change within the same tick', async () => {
  const { log, cacheDirectory, read } = setUp();
  vi.setSystemTime(statSync(log).ctimeMs);
  await read();
  expect(() => readdirSync(cacheDirectory)).toThrow('ENOENT');
});

test('changes no answer when it is damaged or unwritable', async () => {
  const { log, read, entryPath } = setUp();
  const expected = await read();
  const sound = readFileSync(entryPath());
  for (let at = 0; at < sound.length; at += 61) {
    for (const damaged of [sound.subarray(0, at), sound.map((byte, index) => (index === at ? byte ^ 1 : byte))]) {
      writeFileSync(entryPath(), damaged);
      expect(await read()).toEqual(expected);
    }
  }
  expect(await read({ cacheDirectory: join(log, 'below-a-file') })).toEqual(expected);
});

test('removes its own unused entries after a month, and no other file', async () => {
  const { cacheDirectory, read } = setUp();
  await read();
  const [used] = readdirSync(cacheDirectory);
  for (const name of ['00000000000000.digest', 'notes']) writeFileSync(join(cacheDirectory, name), '');
  await read();
  expect(readdirSync(cacheDirectory)).toHaveLength(3);
  vi.setSystemTime(Date.now() + 31 * DAY_MS);
  await read();
  expect(readdirSync(cacheDirectory).sort()).toEqual([used, 'notes']);
});
