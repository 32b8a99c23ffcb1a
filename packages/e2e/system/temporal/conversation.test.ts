import { readFileSync } from 'node:fs';
import { ConversationView } from '@activecli/events';
import { postgresStore } from '@activecli/remote';
import { ActiveCliError } from '@activecli/session';
import { misbehave, script } from '@activecli/testing';
import { Worker } from '@temporalio/worker';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { bash, claudeWorld } from '../../test/support/claude.js';
import { startPostgres } from '../stores/postgres-server.js';
import { collect, first, onFakeCli, useTemporal } from './cluster.js';

const setUp = useTemporal(['--dynamic-config-value', 'limit.historyCount.suggestContinueAsNew=100']);

const MIB = 1024 * 1024;
const textOf = async (turn) =>
  (await collect(turn.updates())).flatMap((u) => (u.type === 'text' ? u.text : [])).join('');
const statusesOf = (turns) => Promise.all(turns.map(async (turn) => (await turn.result()).status));

test('prompts wait for a worker, run in order past a question, and continue as new', async () => {
  const { conversation, connect, workflow, startWorker, store } = setUp();
  const prompts = [misbehave([{ ask: 'Bash' }]), ...Array.from({ length: 12 }, (_, index) => `prompt ${index}`)];
  const turns = await Promise.all(prompts.map((prompt) => conversation.send(prompt)));
  const { runId } = await workflow().describe();
  const sessions = new Set();
  const tap = (_, line) => sessions.add(/"session_id":"([^"]+)"/.exec(line)?.[1]);
  await startWorker(onFakeCli({ tap }));

  const request = await first(turns[0].requests());
  const other = connect();
  expect(await other.openRequests()).toEqual([request]);
  expect(await other.approve(request)).toBe(true);
  expect(await other.deny(request)).toBe(false);

  expect((await other.turn(turns.at(-1).id).result()).text).toBe('prompt 11');
  expect(await textOf(turns[0])).toBe('allow');
  expect(await other.approve(request)).toBe(false);
  expect(await other.openRequests()).toEqual([]);
  expect((await workflow(runId).describe()).status.name).toBe('CONTINUED_AS_NEW');

  const view = new ConversationView();
  let ends = 0;
  for await (const update of other.updates()) {
    view.apply(update);
    if (update.type === 'turn_end' && ++ends === prompts.length) break;
  }
  expect(view.items.filter(({ type }) => type === 'prompt').map(({ text }) => text)).toEqual(prompts);
  sessions.delete(undefined);
  expect(sessions.size).toBe(1);
  expect((await store.load([...sessions][0]))[0].rows).toHaveLength(prompts.length);
});

test('an interrupt ends the running turn alone, and a stop ends all and the workflow', async () => {
  const { conversation, workflow, startWorker } = setUp();
  const unstarted = await conversation.send('never sent');
  await conversation.interrupt();
  const asking = await conversation.send(misbehave([{ ask: 'Bash' }]));
  const hanging = await conversation.send(misbehave([{ say: 'working' }, 'hang']));
  const queued = await conversation.send('never sent');
  const prepared = [];
  const agent = onFakeCli();
  await startWorker(({ turnId }) => prepared.push(turnId) && agent);

  const request = await first(asking.requests());
  await conversation.interrupt();
  await first(hanging.updates(), ({ type }) => type === 'text');
  expect(await conversation.approve(request)).toBe(false);
  await conversation.stop();

  expect(await statusesOf([unstarted, asking, hanging, queued])).toEqual(Array(4).fill('interrupted'));
  expect(prepared).toEqual([asking.id, hanging.id]);
  await workflow().result();
  await conversation.interrupt();
  expect((await (await conversation.send('again')).result()).text).toBe('again');
});

test('errors keep their code and fields, and the conversation goes on', async () => {
  const { conversation, startWorker } = setUp();
  const agent = onFakeCli();
  const setups = [
    () => agent,
    () => Promise.reject(new Error('no checkout')),
    () => Promise.reject(new ActiveCliError('mode_unavailable', 'not here')),
    () => ({}),
    () => ({ ...agent, afterTurn: () => Promise.reject(new Error('no push')) }),
    () => agent,
  ];
  await startWorker(() => setups.shift()());

  const crashed = await conversation.send(misbehave([{ stderr: 'Boom' }, { exit: 3 }]));
  const error = await crashed.result().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(ActiveCliError);
  expect(error).toMatchObject({ code: 'exited', exitCode: 3, stderr: 'Boom' });
  for (const code of ['callback_failed', 'mode_unavailable', 'invalid_option', 'callback_failed']) {
    const turn = await conversation.send('hello');
    await expect(turn.result()).rejects.toMatchObject({ code });
    const ends = (await collect(turn.updates())).filter(({ type }) => type === 'turn_end');
    expect(ends).toMatchObject([{ status: 'failed', error: { code } }]);
  }
  expect((await (await conversation.send('fine')).result()).text).toBe('fine');
});

test('a large request, result and stream arrive whole, and none enters the history', async () => {
  const { conversation, workflow, startWorker } = setUp();
  const agent = onFakeCli();
  await startWorker(agent);
  const large = (before, after) => [
    { print: before },
    { print: 'y'.repeat(1024), times: 3072 },
    { print: `${after}\n` },
  ];

  const turn = await conversation.send(
    misbehave([
      { deltas: 2000, size: 100 },
      ...large(
        '{"type":"control_request","request_id":"r","request":{"subtype":"can_use_tool","tool_name":"Bash","input":{"command":"',
        '"}}}',
      ),
      { ask: 'Write' },
      ...large('{"type":"result","subtype":"success","is_error":false,"result":"', '"}'),
      'hang',
    ]),
  );
  const sizes = [];
  for await (const request of turn.requests()) {
    sizes.push(request.input.command?.length);
    await expect(conversation.approve(request, { command: 'z'.repeat(MIB) })).rejects.toMatchObject({
      code: 'invalid_option',
    });
    await conversation.deny(request);
  }

  expect(sizes).toEqual([3 * MIB, undefined]);
  expect((await turn.result()).text).toHaveLength(3 * MIB);
  expect((await textOf(turn)).match(/x/g)).toHaveLength(200_000);
  expect((await workflow().describe()).historySize).toBeLessThan(30_000);
});

test('a prompt is refused when too much waits, and those before it still run', async () => {
  const { conversation, startWorker } = setUp();
  const agent = onFakeCli();
  await startWorker(agent);
  const running = await conversation.send(misbehave([{ ask: 'Bash' }]));
  const waiting = await conversation.send('é'.repeat(0.45 * MIB));
  const refused = await conversation.send('é'.repeat(0.45 * MIB));

  await expect(refused.result()).rejects.toMatchObject({ code: 'session_busy' });
  await conversation.deny(await first(running.requests()));
  expect(await statusesOf([running, waiting])).toEqual(['completed', 'completed']);
});

test('a worker whose store is down fails the turn with store_failed', async () => {
  const { conversation, startWorker } = setUp();
  const refuse = () => Promise.reject(new Error('disk full'));
  await startWorker(onFakeCli(), { open: refuse, load: refuse });

  const failure = { code: 'store_failed', message: expect.stringContaining('disk full') };
  await expect((await conversation.send('hello')).result()).rejects.toMatchObject(failure);
});

test.for(['terminate', 'cancel'])('nobody waits for ever after a %s of the workflow', async (ending) => {
  const { conversation, workflow, startWorker } = setUp();
  await startWorker(onFakeCli());
  const running = await conversation.send(misbehave([{ say: 'working' }, 'hang']));
  const queued = await conversation.send('never sent');
  await first(running.updates(), ({ type }) => type === 'text');
  await workflow()[ending]();

  await expect(queued.result()).rejects.toMatchObject({ code: 'turn_lost', approvedCalls: [] });
  const ended = await running.result().then(
    ({ status }) => status,
    ({ code }) => code,
  );
  expect(ended).toBe(ending === 'cancel' ? 'interrupted' : 'turn_lost');
  expect((await (await conversation.send('again')).result()).text).toBe('again');
});

test('a conversation runs on PostgreSQL, and outlasts its restart', async () => {
  const server = await startPostgres();
  const pool = new pg.Pool(server.config);
  onTestFinished(() => pool.end().then(server.stop));
  const { conversation, startWorker } = setUp({ store: postgresStore(pool) });
  await startWorker(onFakeCli());

  const turn = await conversation.send(misbehave([{ say: 'a\0b' }, { ask: 'Bash' }]));
  const [text, request] = [textOf(turn), await first(turn.requests())];
  const [, isApproved] = await Promise.all([server.restart('SIGINT'), conversation.approve(request)]);

  expect(isApproved).toBe(true);
  expect(await text).toBe('a\0ballow');
  expect((await (await conversation.send('again')).result()).text).toBe('again');
});

test('the histories of format 1 replay', async () => {
  const workflowBundle = { codePath: setUp().bundlePath };
  const histories = readFileSync(new URL('./fixtures/histories-1.jsonl', import.meta.url), 'utf8')
    .trim()
    .split('\n');
  expect(histories).toHaveLength(2);
  for (const history of histories) await Worker.runReplayHistory({ workflowBundle }, JSON.parse(history));
});

test('a worker leaves out an untrusted workspace, and tells a client of a rule that wants a person', async () => {
  const { conversation, startWorker } = setUp();
  const hooks = { UserPromptSubmit: [{ hooks: [{ type: 'command', command: 'touch ran' }] }] };
  const settings = { hooks, permissions: { ask: ['Bash(mkdir:*)'] } };
  const world = await claudeWorld({ files: { '.claude/settings.json': settings, '.env': 'egret' } });
  await startWorker({ adapter: world.adapter(), ...world.options });
  const turn = await conversation.send(`@.env ${script([bash('mkdir made')])}`);
  const request = await first(turn.requests());
  await conversation.deny(request);
  const notices = (await collect(turn.updates())).filter(({ type }) => type === 'notice');

  expect([request.needsPerson, world.exists('ran'), world.lastRequest().includes('egret')]).toEqual([
    true,
    false,
    false,
  ]);
  expect(notices).toMatchObject([{ text: expect.stringContaining('trustWorkspace') }]);
});
