import { appendFileSync, renameSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { followLogFile, listSessions, readLogFile } from '../src/node.js';
import { collect, directoryWith, jsonl, STREAM, user } from './support.js';

describe('readLogFile', () => {
  test('reads files of different forms as one log, as often as asked', async () => {
    const directory = directoryWith({ a: `${jsonl(STREAM)}{"cut`, b: gzipSync(`Warning\n${JSON.stringify(STREAM)}`) });
    const [a, b] = [join(directory, 'a'), join(directory, 'b')];
    const skipped = [];
    const log = readLogFile([a, pathToFileURL(b)], { onSkipped: (line) => skipped.push(line) });
    expect(await collect(log)).toEqual([...STREAM, ...STREAM]);
    expect(skipped).toEqual([
      { file: a, line: 5, reason: 'malformed', excerpt: '{"cut' },
      { file: b, line: 1, reason: 'not_json', excerpt: 'Warning' },
    ]);
    expect([(await collect(log)).length, log.skippedLines]).toEqual([8, 2]);
  });

  test('reads lines longer than a chunk, and tells its progress', async () => {
    const entries = [user('é'.repeat(1_500_000)), ...STREAM, user('x'.repeat(200_000))];
    const onProgress = vi.fn();
    expect(await collect(readLogFile(join(directoryWith({ a: jsonl(entries) }), 'a'), { onProgress }))).toEqual(
      entries,
    );
    expect(onProgress).toHaveBeenLastCalledWith(Buffer.byteLength(jsonl(entries)));
  });

  test.each([
    ['absent', 'unreadable', 'no such file'],
    ['folder', 'unreadable', 'this is a directory'],
    ['words', 'no_entries', 'no log entry'],
  ])('names the file %s, or goes on with onError', async (name, code, problem) => {
    const directory = directoryWith({ 'folder/good': jsonl(STREAM), words: 'Hello' });
    const file = join(directory, name);
    const error = { code, file, message: expect.stringContaining(`${file}: ${problem}`) };
    await expect(collect(readLogFile(file))).rejects.toMatchObject(error);
    const errors = [];
    const log = readLogFile([file, join(directory, 'folder/good')], { onError: (thrown) => errors.push(thrown) });
    expect(await collect(log)).toEqual(STREAM);
    expect([errors, log.hasLostEntries]).toMatchObject([[error], true]);
  });
});

describe('followLogFile', () => {
  function follow(content) {
    const path = join(directoryWith({ log: content }), 'log');
    const controller = new AbortController();
    const log = followLogFile(path, { signal: controller.signal });
    const iterator = log[Symbol.asyncIterator]();
    onTestFinished(() => iterator.return());
    return { path, controller, log, next: async () => (await iterator.next()).value?.type };
  }

  test('waits for the rest of a line, and ends quietly on abort', async () => {
    const { path, controller, log, next } = follow('{"type":"one"}\n{"type":');
    expect(await next()).toBe('one');
    const second = next();
    appendFileSync(path, '"two"}\n{"ty');
    expect(await second).toBe('two');
    const end = next();
    controller.abort();
    expect([await end, log.skippedLines]).toEqual([undefined, 0]);
  });

  test('starts over when the file is truncated or replaced', async () => {
    const { path, next } = follow('{"type":"the first"}\n');
    expect(await next()).toBe('the first');
    writeFileSync(path, '{"type":"short"}\n');
    expect(await next()).toBe('short');
    writeFileSync(`${path}.new`, '{"type":"a longer replacement"}\n');
    renameSync(`${path}.new`, path);
    expect(await next()).toBe('a longer replacement');
  });
});

describe('listSessions', () => {
  const timestamp = '2026-01-02T03:04:05.000Z';
  const files = {
    'projects/-my-app/new.jsonl': jsonl([
      { type: 'summary' },
      user('<command-name>/clear</command-name>', { cwd: '/my.app', timestamp }),
      user('Fix it', { cwd: '/my.app/moved' }),
    ]),
    'projects/-my-app/new/subagents/agent-a.jsonl': '',
    'projects/-my-app/new/subagents/agent-a.meta.json': '{}',
    'projects/-my-app/new/subagents/deeper/agent-b.jsonl': '',
    'projects/-other/old.jsonl': jsonl([user('Hello', { cwd: '/other' })]),
    'projects/-other/agent-c.jsonl': jsonl([user('Search', { sessionId: 'old' })]),
    'projects/-other/damaged.jsonl': 'words',
    'projects/.DS_Store': '',
  };

  test('describes each conversation in CLAUDE_CONFIG_DIR, latest first', async () => {
    const directory = directoryWith(files);
    const at = (name) => join(directory, 'projects', name);
    utimesSync(at('-my-app/new.jsonl'), 300, 300);
    utimesSync(at('-other/old.jsonl'), 200, 200);
    utimesSync(at('-other/damaged.jsonl'), 100, 100);
    vi.stubEnv('CLAUDE_CONFIG_DIR', directory);
    onTestFinished(() => vi.unstubAllEnvs());
    expect(await listSessions()).toMatchObject([
      {
        id: 'new',
        path: at('-my-app/new.jsonl'),
        cwd: '/my.app',
        firstPrompt: 'Fix it',
        startedAt: new Date(timestamp),
        updatedAt: new Date(300_000),
        subagentFiles: [at('-my-app/new/subagents/agent-a.jsonl'), at('-my-app/new/subagents/deeper/agent-b.jsonl')],
      },
      { id: 'old', subagentFiles: [at('-other/agent-c.jsonl')] },
      { id: 'damaged', cwd: null, firstPrompt: null },
    ]);
  });

  test('selects by directory or id, and finds none where there are none', async () => {
    const configDirectory = directoryWith(files);
    expect(await listSessions({ configDirectory, cwd: '/my.app/' })).toMatchObject([{ id: 'new' }]);
    expect(await listSessions({ configDirectory, idPrefix: 'ol' })).toMatchObject([{ id: 'old' }]);
    expect(await listSessions({ configDirectory: join(configDirectory, 'absent') })).toEqual([]);
  });

  test('does not read on to find a late prompt', async () => {
    const late = jsonl([...Array(60).fill({ type: 'attachment', text: 'x'.repeat(100_000) }), user('Late')]);
    const configDirectory = directoryWith({ 'projects/p/s.jsonl': late });
    expect(await listSessions({ configDirectory })).toMatchObject([{ id: 's', firstPrompt: null }]);
  });
});
