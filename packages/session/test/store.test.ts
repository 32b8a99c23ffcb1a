import { describe, expect, it } from 'vitest';
import { memoryAgent } from './support/memory-agent.js';

const ROWS = { name: '', rows: [{ type: 'user' }] };
const stored = (store, more = {}) => memoryAgent(undefined, { capabilities: { store: true }, store, ...more });
const storeWith = (writer, files = []) => ({
  open: async () => ({ append: async () => true, isCurrent: async () => true, ...writer }),
  load: async () => files,
});

describe('a turn with a store', () => {
  it('ends only once its rows are stored', async () => {
    const order = [];
    const append = () => new Promise((resolve) => setImmediate(() => resolve(order.push('stored') > 0)));
    const { command, nextPrompt } = stored(storeWith({ append }));
    const turn = command.send('Hello');
    const { host, finish } = await nextPrompt();
    host.transcript.save('id', ROWS);
    finish();
    order.push((await turn).status);

    expect(order).toEqual(['stored', 'completed']);
  });

  it.each([
    ['fails', () => Promise.reject(new Error('disk full')), 'store_failed', /disk full/],
    ['never answers', () => new Promise(() => {}), 'store_failed', /no answer within/],
    ['has a later writer', async () => false, 'session_busy', /Another host/],
  ])('rejects, and its process is stopped, if the store %s', async (_, append, code, message) => {
    const { command, nextPrompt, errors } = stored(storeWith({ append }), { requestTimeoutMs: 200 });
    const turn = command.send('Hello');
    const { host, finish } = await nextPrompt();
    host.transcript.save('id', ROWS);
    finish();

    await expect(turn).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
    expect([command.state, errors]).toEqual(['stopped', []]);
  });

  it('makes no further call once another host has the conversation', async () => {
    const { command, nextPrompt } = stored(storeWith({ isCurrent: async () => false }));
    const turn = command.send('Hello');
    const { host } = await nextPrompt();
    host.transcript.save(command.sessionId, ROWS);
    await new Promise(setImmediate);

    expect(await host.judge({ kind: 'execute', toolUseId: 'a' })).toMatchObject({ action: 'refuse' });
    await expect(turn).rejects.toMatchObject({ code: 'session_busy' });
  });

  it.each([
    ['the adapter has no store', { capabilities: {} }, [], 'unsupported'],
    ['a new id is stored already', { sessionId: 'id' }, [ROWS], 'invalid_option'],
    [
      "a file's name leads elsewhere",
      { sessionId: 'id', resume: true },
      [{ ...ROWS, name: 'a/../../b' }],
      'store_failed',
    ],
  ])('starts nothing if %s', async (_, options, files, code) => {
    const { command, processes } = stored(storeWith({}, files), options);

    await expect(command.send('Hello')).rejects.toMatchObject({ code });
    expect(processes).toEqual([]);
  });
});

it('tells onError once of rows that could not be stored between turns', async () => {
  const { command, nextPrompt, errors } = stored(storeWith({ append: async () => false }));
  const turn = command.send('Hello');
  const { host, finish } = await nextPrompt();
  finish();
  await turn;
  host.transcript.save('id', ROWS);
  await new Promise(setImmediate);

  expect(errors).toMatchObject([{ code: 'session_busy' }]);
});

it('does not let a process that was stopped while it opened the store shut the next one out', async () => {
  let [calls, latest] = [0, 0];
  const open = async () => {
    const call = ++calls;
    if (call === 1) await new Promise(setImmediate);
    latest = call;
    return { append: async () => latest === call, isCurrent: async () => latest === call };
  };
  const { command, nextPrompt } = stored({ open, load: async () => [ROWS] }, { sessionId: 'id', resume: true });
  void command.start();
  await command.stop();
  command.send('Hello');
  await nextPrompt();
  await new Promise(setImmediate);

  expect(latest).toBe(2);
});

it("saves to and loads from a store of the SDK's, under a key that no folder changes", async () => {
  const entries = new Map();
  const store = {
    append: async (key, rows) => void entries.set(JSON.stringify(key), rows),
    load: async (key) => entries.get(JSON.stringify(key)) ?? null,
    listSubkeys: async () => ['subagents/agent-a'],
  };
  const files = [ROWS, { ...ROWS, name: 'subagents/agent-a' }];
  const first = stored(store, { workingDirectory: '/one' });
  first.command.send('Hello');
  const { host } = await first.nextPrompt();
  for (const file of files) host.transcript.save('id', file);
  await first.command.stop();
  const second = stored(store, { workingDirectory: '/two', sessionId: 'id', resume: true });
  second.command.send('Again');

  expect((await second.nextPrompt()).host.transcript.files).toEqual(files);
});
