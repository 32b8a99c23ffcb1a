import { describe, expect, it } from 'vitest';
import { deferred } from '../src/deferred.js';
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

    expect(await host.judge({ kind: 'execute', toolUseId: 'a', input: {}, paths: [] })).toMatchObject({
      action: 'refuse',
    });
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

it("gives an append to a store of the SDK's three tries", async () => {
  const outcomeAfter = async (failures) => {
    let tries = 0;
    const append = async () => (++tries <= failures ? Promise.reject(new Error('busy')) : undefined);
    const { command, nextPrompt } = stored({ append, load: async () => null });
    const turn = command.send('Hello');
    const { host, finish } = await nextPrompt();
    host.transcript.save('id', ROWS);
    finish();
    return [await turn.then(({ status }) => status).catch(({ code }) => code), tries];
  };

  expect(await Promise.all([2, 3].map(outcomeAfter))).toEqual([
    ['completed', 3],
    ['store_failed', 3],
  ]);
});

it('stores the rows that wait in one append for each file, the main file last', async () => {
  const appends = [];
  const { promise: slow, resolve: release } = deferred();
  const append = ({ name, rows }) => slow.then(() => appends.push([name, rows.map(({ n }) => n)]) > 0);
  const { command, nextPrompt } = stored(storeWith({ append }));
  const turn = command.send('Hello');
  const { host, finish } = await nextPrompt();
  for (const [n, name] of ['', '', 'a', '', 'a'].entries()) {
    host.transcript.save('id', { name, rows: [{ n }] });
    await new Promise(setImmediate);
  }
  finish();
  release();
  await turn;

  expect(appends).toEqual([
    ['', [0]],
    ['a', [2, 4]],
    ['', [1, 3]],
  ]);
});

describe.each([
  ['history', (command) => command.history()],
  ['rewind', (command) => command.rewind('prompt', { dryRun: true })],
  ['contextUsage', (command) => command.contextUsage()],
  ['setEffort', (command) => command.setEffort('high')],
  ['setModel', (command) => command.setModel('other')],
  ['request', (command) => command.request({})],
])('%s with a store', (name, control) => {
  /** Each call of the control saves a row, and notes which writer its process is. */
  async function started(append = async () => true) {
    const state = { writers: 0, calledBy: [] };
    const open = async () => {
      const writer = ++state.writers;
      return { append, isCurrent: async () => writer === state.writers };
    };
    const members = (host) => {
      const writer = state.writers;
      const call = async () => {
        state.calledBy.push(writer);
        host.transcript.save(host.options.sessionId, ROWS);
        return [];
      };
      host.reportSessionId('id');
      return { [name]: call };
    };
    const options = { capabilities: { store: true }, sessionId: 'id', resume: true };
    const agent = memoryAgent(members, { ...options, store: { open, load: async () => [ROWS] } });
    await agent.command.start();
    return { ...agent, state };
  }

  it('rejects if its rows could not be stored', async () => {
    const { command, errors } = await started(() => new Promise((_, reject) => setImmediate(reject, 'disk full')));

    await expect(control(command)).rejects.toMatchObject({ code: 'store_failed' });
    expect(errors).toEqual([]);
  });

  it('is not run by a process that is no longer the writer', async () => {
    const { command, state, errors } = await started();
    state.writers++;
    await control(command);

    // A model is given to the next process as it starts.
    expect([state.calledBy, errors]).toEqual([name === 'setModel' ? [] : [3], []]);
  });

  it("ends such a process's running turn with session_busy", async () => {
    const { command, state, nextPrompt } = await started();
    const turn = command.send('Hello');
    await nextPrompt();
    state.writers++;
    const [outcome] = await Promise.allSettled([turn, control(command)]);

    expect([outcome.reason?.code, state.calledBy]).toEqual(['session_busy', []]);
  });
});
