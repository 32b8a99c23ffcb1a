import { readFileSync } from 'node:fs';
import { WorkflowNotFoundError } from '@temporalio/client';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Conversation, StoreUnreadableError } from '../src/index.js';
import { createActivities } from '../src/worker.js';

const COMPLETED = '11111111-1111-4111-8111-111111111111';
const LOST = '22222222-2222-4222-8222-222222222222';
const MIB = 1024 * 1024;

const readFixture = () => JSON.parse(readFileSync(new URL('./fixtures/journal-1.json', import.meta.url), 'utf8'));

function connect(more = {}, journal = readFixture()) {
  const sent = [];
  const getHandle = () => ({ describe: () => Promise.reject(new WorkflowNotFoundError('None', 'fixture', undefined)) });
  const client = {
    workflow: { getHandle, signalWithStart: async (_, { signalArgs }) => void sent.push(...signalArgs) },
  };
  const store = { open: () => expect.unreachable(), load: async (key) => [{ name: '', rows: journal[key] ?? [] }] };
  return { sent, conversation: new Conversation('fixture', { client, store, taskQueue: 'agents', ...more }) };
}

test('a journal of format 1 gives its updates, results and lost calls', async () => {
  const { conversation } = connect();
  const ids = [];
  for await (const { id } of conversation.updates()) if (ids.push(id) === 6) break;

  expect(ids).toEqual(['p1', 't1', 'e1', 'edit', 'look', `${LOST}:end`]);
  expect(await conversation.turn(COMPLETED).result()).toMatchObject({ status: 'completed', text: 'Hi', costUsd: 0.01 });
  await expect(conversation.turn(LOST).result()).rejects.toMatchObject({
    code: 'turn_lost',
    approvedCalls: [{ toolUseId: 'call-r2', toolName: 'Bash', kind: 'execute', input: { command: 'make test' } }],
    unaskedCalls: [{ toolUseId: 'edit', toolName: 'Write', kind: 'edit', input: { file_path: 'a.txt' } }],
  });
  expect(await conversation.openRequests()).toEqual([]);
  expect(await conversation.approve({ id: 'r3', turnId: LOST })).toBe(false);
});

test('a journal of a later format is refused by name', async () => {
  const journal = readFixture();
  for (const batch of Object.values(journal).flat()) batch.version = 2;
  const failure = { code: 'unsupported', message: expect.stringContaining('format 2') };
  await expect(connect({}, journal).conversation.turn(COMPLETED).result()).rejects.toMatchObject(failure);
});

test('a store that fails every other read hides nothing from a client', async () => {
  const journal = readFixture();
  let reads = 0;
  const load = async (key) =>
    reads++ % 2 ? [{ name: '', rows: journal[key] ?? [] }] : Promise.reject(new Error('reset'));
  const { conversation } = connect({ store: { open: () => expect.unreachable(), load } });
  const ids = [];
  for await (const { id } of conversation.updates()) if (ids.push(id) === 6) break;

  expect(ids).toEqual(['p1', 't1', 'e1', 'edit', 'look', `${LOST}:end`]);
  expect((await conversation.turn(COMPLETED).result()).text).toBe('Hi');
  await expect(conversation.turn(LOST).result()).rejects.toMatchObject({ code: 'turn_lost', approvedCalls: [{}] });
  expect(await conversation.openRequests()).toEqual([]);
  expect(await conversation.approve({ id: 'r3', turnId: LOST })).toBe(false);
});

test("a store that stays down ends the wait with an error that is not the turn's", async () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const load = async () => {
    vi.advanceTimersByTime(25_000);
    throw new Error('no route');
  };
  const { conversation } = connect({ store: { open: () => expect.unreachable(), load } });
  const error = await conversation
    .turn(COMPLETED)
    .result()
    .catch((thrown) => thrown);

  expect(error).toBeInstanceOf(StoreUnreadableError);
  expect(error).toMatchObject({ code: 'store_failed', message: expect.stringContaining('no route') });
});

test('a signal ends the wait for a turn', async () => {
  const stop = new AbortController();
  const waiting = connect().conversation.turn(crypto.randomUUID()).result({ signal: stop.signal });
  stop.abort(new Error('Enough'));
  await expect(waiting).rejects.toThrow('Enough');
});

test.for([
  ['text over the limit', 'x'.repeat(MIB), {}],
  ['text that is over it in bytes', 'é'.repeat(MIB / 2), {}],
  [
    'an image that is over it in base64',
    'Look',
    { images: [{ mediaType: 'image/png', data: new Uint8Array(0.8 * MIB) }] },
  ],
  ['no text', ' \n', {}],
  ['an unknown option', 'Hi', { signal: AbortSignal.abort() }],
  ['an unknown mode', 'Hi', { permissionMode: 'yolo' }],
  ["a library's schema", 'Hi', { output: { '~standard': {} } }],
])('a prompt with %s never reaches Temporal', async ([, text, options]) => {
  const { conversation, sent } = connect();
  await expect(conversation.send(text, options)).rejects.toMatchObject({ code: 'invalid_option' });
  expect(sent).toEqual([]);
});

test('a prompt travels as plain JSON', async () => {
  const { conversation, sent } = connect();
  const images = [{ mediaType: 'image/png', data: new Uint8Array([1, 2, 3]) }];
  const { id } = await conversation.send('', { images, permissionMode: 'auto-edit' });

  const request = {
    version: 1,
    turnId: id,
    images: [{ mediaType: 'image/png', data: 'AQID' }],
    permissionMode: 'auto_edit',
  };
  expect(sent).toMatchObject([{ type: 'prompt', request }]);
});

test('wrong options are refused at once', () => {
  const invalid = expect.objectContaining({ code: 'invalid_option' });
  const unfenced = { append: async () => {}, load: async () => null };
  for (const options of [
    { client: null },
    { store: unfenced },
    { taskQueue: '' },
    { heartbeatTimeoutMs: 5 },
    { queue: 'a' },
  ]) {
    expect(() => connect(options)).toThrow(invalid);
  }
  expect(() => connect().conversation.turn('../other')).toThrow(invalid);
  expect(() => createActivities({ store: unfenced, setUp: () => null })).toThrow(invalid);
});
