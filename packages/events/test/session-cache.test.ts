import { appendFileSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import * as chunks from '../src/node/file-chunks.js';
import { latestSessionId, listSessions } from '../src/node.js';
import { chat, copilot, rollout } from './other-logs.js';
import { homeWith, jsonl, letFilesSettle, user } from './support.js';

const at = (day) => new Date(Date.UTC(2026, 0, day));

/** By agent: the files of a conversation that began in a folder, and was last spoken in on a day. */
const STORES = {
  claude: (id, cwd, timestamp) => ({
    [`.claude/projects/${cwd.replace(/\W/g, '-')}/${id}.jsonl`]: jsonl([user(`Secret ${id}`, { cwd, timestamp })]),
  }),
  codex: (id, cwd, timestamp) => ({
    [`.codex/sessions/rollout-${id}.jsonl`]: jsonl([
      rollout.meta(id, { cwd }),
      rollout.prompt(`Secret ${id}`, { timestamp }),
    ]),
  }),
  gemini: (id, cwd, timestamp) => ({
    [`.gemini/tmp${cwd}/.project_root`]: cwd,
    [`.gemini/tmp${cwd}/chats/${id}.jsonl`]: jsonl([chat.header(id), { ...chat.user('u', `Secret ${id}`), timestamp }]),
  }),
  copilot: (id, cwd, timestamp) => ({
    [`.copilot/session-state/${id}/events.jsonl`]: jsonl([
      copilot.start(id, { cwd }),
      { ...copilot.prompt(`Secret ${id}`), timestamp },
    ]),
  }),
};

/** The names of the logs that are read from now on. */
function watchReads() {
  const spies = [vi.spyOn(chunks, 'readChunksSync'), vi.spyOn(chunks, 'readChunks')];
  onTestFinished(() => spies.map((spy) => spy.mockRestore()));
  return () =>
    [
      ...new Set(
        spies.flatMap(({ mock }) =>
          mock.calls.map(([path]) => /old|new|renamed|elsewhere/.exec(path.split('activecli-events-')[1].slice(6))[0]),
        ),
      ),
    ].sort();
}

describe.each(Object.keys(STORES))('the conversations of %s', (agent) => {
  function setUp() {
    const home = homeWith({
      ...STORES[agent]('old', '/app', at(1)),
      ...STORES[agent]('renamed', '/app', at(2)),
      ...STORES[agent]('new', '/app', at(3)),
      ...STORES[agent]('elsewhere', '/other', at(4)),
    });
    letFilesSettle();
    return { home, cacheDirectory: join(home, 'cache') };
  }

  test('are listed from the cache as they are afresh, and a changed or deleted one is seen', async () => {
    const { cacheDirectory } = setUp();
    const afresh = await listSessions();
    expect(await listSessions({ cacheDirectory })).toEqual(afresh);
    const reads = watchReads();
    expect([await listSessions({ cacheDirectory }), reads()]).toEqual([afresh, []]);

    const [elsewhere, latest, , old] = afresh;
    appendFileSync(old.path, readFileSync(latest.path, 'utf8').split('\n').at(-2).replace('2026-01-03', '2026-01-09'));
    rmSync(elsewhere.path);
    expect((await listSessions({ cacheDirectory })).map(({ id }) => id)).toEqual(['old', 'new', 'renamed']);
    expect(reads()).toEqual(['old']);
    const files = readdirSync(cacheDirectory).map((name) => join(cacheDirectory, name));
    expect(files.map((file) => readFileSync(file, 'latin1')).join()).not.toContain('Secret elsewhere');
    expect(new Set(files.map((file) => statSync(file).mode & 0o077))).toEqual(new Set([0]));
    for (const file of files)
      writeFileSync(file, readFileSync(file).toString('latin1').replace('Secret', 'Public'), 'latin1');
    expect(await listSessions({ cacheDirectory })).toEqual(await listSessions());
  });

  test('give the latest of a folder by its last message, without reading what is older', async () => {
    setUp();
    const written = { old: 1, new: 3, renamed: 5, elsewhere: 4 };
    for (const { id, path } of await listSessions()) utimesSync(path, at(written[id]), at(written[id]));
    const reads = watchReads();
    expect(await latestSessionId({ agent, cwd: '/app' })).toBe('new');
    // Only the first entry of their logs says where a conversation began.
    expect(reads()).toEqual([...(agent === 'codex' || agent === 'copilot' ? ['elsewhere'] : []), 'new', 'renamed']);
    expect(await latestSessionId({ agent, cwd: '/none' })).toBe(null);
  });
});

test("the latest conversation is never a subagent's, and is found in a folder whose name was cut", async () => {
  const cwd = `/${'deep/'.repeat(50)}app`;
  const source = { subagent: { thread_spawn: { parent_thread_id: 'h' } } };
  homeWith({
    ...STORES.codex('h', cwd, at(1)),
    '.codex/sessions/rollout-k.jsonl': jsonl([
      rollout.meta('k', { cwd, source }),
      rollout.prompt('Look', { timestamp: at(2) }),
    ]),
    [`.claude/projects/${cwd.replace(/\W/g, '-').slice(0, 200)}-1a2b/s.jsonl`]: jsonl([user('Hi', { cwd })]),
  });
  expect([await latestSessionId({ agent: 'codex', cwd }), await latestSessionId({ agent: 'claude', cwd })]).toEqual([
    'h',
    's',
  ]);
  await expect(latestSessionId({ agent: 'all', cwd })).rejects.toThrow('agent must be one of');
});
