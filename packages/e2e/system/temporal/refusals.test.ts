import { fakeCli, misbehave } from '@activecli/testing';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../test/support/scratch.js';
import { collect, first, onFakeCli, useTemporal } from './cluster.js';

const MAX_UPDATES = 4;
const setUp = useTemporal(['--dynamic-config-value', `history.maxTotalUpdates=${MAX_UPDATES}`]);

const invalid = (text) => ({ code: 'invalid_option', message: expect.stringContaining(text) });
const textOf = async (turn) =>
  (await collect(turn.updates())).flatMap((u) => (u.type === 'text' ? u.text : [])).join('');

test("nothing is sent to another workflow that has the conversation's id", async () => {
  const { client, conversation, workflow, startWorker } = setUp();
  await client.workflow.start('ticket', { workflowId: conversation.id, taskQueue: 'tickets' });

  for (const call of [conversation.send('hello'), conversation.interrupt(), conversation.stop()].map((sent) =>
    sent.catch((error) => error),
  )) {
    expect(await call).toMatchObject(invalid('"ticket"'));
  }
  await expect(conversation.turn(crypto.randomUUID()).result()).rejects.toMatchObject({ code: 'turn_lost' });
  const { events } = await workflow().fetchHistory();
  expect(events.filter((event) => event.workflowExecutionSignaledEventAttributes)).toEqual([]);

  await workflow().terminate();
  await startWorker(onFakeCli());
  expect((await (await conversation.send('hello')).result()).text).toBe('hello');
});

test('a prompt for another task queue is refused until the workflow has ended', async () => {
  const { conversation, connect, workflow, startWorker } = setUp();
  await connect({ taskQueue: 'retired' }).send('hello');
  await expect(conversation.send('again')).rejects.toMatchObject(invalid('"retired"'));

  await workflow().terminate();
  await startWorker(onFakeCli());
  expect((await (await conversation.send('again')).result()).text).toBe('again');
});

test('an update that Temporal refuses fails the running turn, and the next has a new run', async () => {
  const { conversation, startWorker } = setUp();
  await startWorker(onFakeCli());
  const refused = { code: 'request_failed', message: expect.stringContaining('limit on the total number') };
  const running = await conversation.send(misbehave([...Array(MAX_UPDATES).fill({ ask: 'Bash' }), 'hang']));
  const queued = await conversation.send('next');
  for await (const request of running.requests()) await conversation.deny(request);

  await expect(running.result()).rejects.toMatchObject(refused);
  expect((await queued.result()).text).toBe('next');
});

test('of answers that come together, only the one that the CLI gets resolves with true', async () => {
  const { conversation, connect, startWorker } = setUp();
  await startWorker(onFakeCli());
  const turn = await conversation.send(misbehave([{ ask: 'Bash' }, { ask: 'Bash' }]));
  const counted = [];
  for await (const request of turn.requests()) {
    const kinds = counted.length === 0 ? ['allow', 'allow', 'deny'] : ['deny', 'deny', 'allow'];
    const told = await Promise.all(kinds.map((kind) => connect()[kind === 'allow' ? 'approve' : 'deny'](request)));
    counted.push(kinds.filter((_, index) => told[index]));
  }

  expect(counted.map(({ length }) => length)).toEqual([1, 1]);
  expect(await textOf(turn)).toBe(counted.flat().join(''));
});

test('with no worker up, answers resolve, and only the first with true', async () => {
  const { conversation, forkWorker } = setUp();
  const { executable, env } = fakeCli();
  const home = scratchFolder();
  const worker = await forkWorker({ executable, workingDirectory: home, env: { ...env, HOME: home } });
  const turn = await conversation.send(misbehave([{ ask: 'Bash' }]));
  const request = await first(turn.requests());
  await worker.kill();

  expect(await Promise.all([conversation.deny(request), conversation.approve(request)])).toEqual([true, false]);
});
