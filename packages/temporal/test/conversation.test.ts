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

const store = { open: expect.unreachable, load: expect.unreachable };
const unfenced = { append: async () => {}, load: async () => null };
const invalid = (text) => expect.objectContaining({ code: 'invalid_option', message: expect.stringContaining(text) });

test.each([
  [() => new Conversation('id'), 'must be an object'],
  [() => connect({ client: null }), 'client must be a Client'],
  [() => connect({ client: undefined }), 'needs the option "client"'],
  [() => connect({ store: unfenced }), 'store must be an object with open and load'],
  [() => connect({ taskQueue: '' }), 'taskQueue must be'],
  [() => connect({ heartbeatTimeoutMs: 5 }), 'from 1000'],
  [() => connect({ queue: 'a' }), 'no option "queue"'],
  [() => connect().conversation.turn('../other'), "A turn's id"],
  [() => createActivities(), 'must be an object'],
  [() => createActivities({ store }), 'needs the option "setUp"'],
  [() => createActivities({ store, setUp: {} }), 'setUp must be a function'],
  [() => createActivities({ store, setup: () => null }), 'no option "setup"'],
  [() => createActivities({ store: unfenced, setUp: () => null }), 'open and load'],
])('%s is refused at once', (create, text) => {
  expect(create).toThrow(invalid(text));
});

test.each([
  [(chat) => chat.send('Hi', null), 'must be an object'],
  [(chat) => chat.send('Hi', { literal: 'yes' }), 'literal must be true or false'],
  [(chat) => chat.send('Hi', { images: ['a.png'] }), 'images must be'],
  [(chat) => chat.send('Hi', { model: 5 }), 'model must be'],
  [(chat) => chat.updates({ from: 2 }).next(), 'updates has no option "from"'],
  [(chat) => chat.turn(COMPLETED).result({ timeoutMs: 5 }), 'result has no option "timeoutMs"'],
  [(chat) => chat.turn(COMPLETED).updates({ signal: 5 }).next(), 'signal must be an AbortSignal'],
  [(chat) => chat.turn(COMPLETED).requests({ open: true }).next(), 'requests has no option "open"'],
])('%s rejects', async (call, text) => {
  await expect(call(connect().conversation)).rejects.toEqual(invalid(text));
});
