import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { TurnLostError } from '@activecli/temporal';
import { fakeCli, misbehave, script } from '@activecli/testing';
import { expect, test } from 'vitest';
import { bash, CLAUDE, claudeWorld } from '../../test/support/claude.js';
import { codexWorld, exec } from '../../test/support/codex.js';
import { expectGone, longSleep } from '../../test/support/processes.js';
import { scratchFolder } from '../../test/support/scratch.js';
import { collect, first, onFakeCli, useTemporal } from './cluster.js';

const setUp = useTemporal();
const heartbeatTimeoutMs = 6000;

const failureOf = (turn) =>
  turn.result().then(
    () => expect.unreachable(),
    (error) => error,
  );
const inWorld = (world, more = {}) => ({ adapter: world.adapter(), ...world.options, ...more });
const forkedFake = (behaviour = {}) => {
  const { executable, env } = fakeCli(behaviour);
  const home = scratchFolder();
  return { executable, workingDirectory: home, env: { ...env, HOME: home } };
};

function cliOf(workerPid: number) {
  const children = readFileSync(`/proc/${workerPid}/task/${workerPid}/children`, 'utf8').trim().split(' ');
  const pid = children.find((child) => readFileSync(`/proc/${child}/cmdline`, 'utf8').includes('--session-mirror'));
  return Number(pid ?? expect.unreachable());
}

test('the fleet example loses a worker, runs its command once, and goes on with the other', async () => {
  const main = fileURLToPath(new URL('../../../../examples/fleet/dist/main.js', import.meta.url));
  const { stdout } = await promisify(execFile)(process.execPath, [main]);

  const [, killed, survivor] = [...stdout.matchAll(/worker (\w) takes/g)].map(([, name]) => name);
  expect([killed, survivor].sort()).toEqual(['A', 'B']);
  expect(stdout).toMatch(/turn_lost, after approving .*deploys\.txt.*completed.*ran 1 time.*held the word/s);
});

test('a killed first turn names its calls, leaves no process, and resumes in another home', async () => {
  const { conversation, forkWorker, startWorker } = setUp({ heartbeatTimeoutMs });
  const [here, there] = [await claudeWorld(), await claudeWorld()];
  const worker = await forkWorker({ executable: CLAUDE, workingDirectory: here.workspace, env: here.options.env });
  const sleep = longSleep(here.root);
  const steps = [here.write('unasked.txt'), bash('touch denied'), bash('echo to be replaced')];
  const turn = await conversation.send(`heron ${script(steps)}`, { permissionMode: 'auto-edit' });
  await conversation.deny(await first(turn.requests()));
  await conversation.approve(
    await first(turn.requests(), ({ input }) => input.command.startsWith('echo')),
    sleep.step.input,
  );
  const pid = await sleep.pid();
  await worker.kill();
  await startWorker(inWorld(there));

  const error = await failureOf(turn);
  expect(error).toBeInstanceOf(TurnLostError);
  expect(error).toMatchObject({
    code: 'turn_lost',
    approvedCalls: [{ toolName: 'Bash', kind: 'execute', input: sleep.step.input }],
    unaskedCalls: [{ toolName: 'Write', kind: 'edit', input: steps[0].input }],
  });
  const updates = await collect(turn.updates());
  const promptId = updates.find(({ type }) => type === 'prompt').id;
  expect(updates.at(-1)).toMatchObject({ type: 'turn_end', promptId, error: { code: 'turn_lost' } });
  await expectGone(pid);
  expect(there.model.requests).toEqual([]);

  expect((await (await conversation.send(`Go on ${script([{ text: 'back' }])}`)).result()).text).toBe('back');
  expect(there.lastRequest()).toContain('heron');
});

test('a first turn that stored nothing is followed by a fresh start, but a lost history is an error', async () => {
  const { conversation, forkWorker, startWorker, store } = setUp({ heartbeatTimeoutMs });
  const worker = await forkWorker(forkedFake());
  const turn = await conversation.send(misbehave([{ ask: 'Bash' }]));
  await first(turn.requests());
  await worker.kill();
  let world = await claudeWorld();
  const emptyWorld = await claudeWorld();
  const load = (id) => (world === emptyWorld && !id.startsWith('temporal-') ? Promise.resolve([]) : store.load(id));
  await startWorker(() => inWorld(world), { open: store.open, load });

  expect(await failureOf(turn)).toMatchObject({ code: 'turn_lost', approvedCalls: [], unaskedCalls: [] });
  expect(await conversation.openRequests()).toEqual([]);
  expect((await (await conversation.send('Hello')).result()).text).toBe('ok');

  world = emptyWorld;
  expect(await failureOf(await conversation.send('Again'))).toMatchObject({ code: 'session_not_found' });
});

test('a turn whose prompt was not sent moves to another worker', async () => {
  const { conversation, forkWorker, startWorker } = setUp({ heartbeatTimeoutMs });
  let onTurn: () => void;
  const taken = new Promise<void>((resolve) => {
    onTurn = resolve;
  });
  const worker = await forkWorker(forkedFake({ ignores: ['initialize'] }), onTurn);
  const turn = await conversation.send('hello');
  await taken;
  await worker.kill();
  await startWorker(onFakeCli());

  expect(await turn.result()).toMatchObject({ status: 'completed', text: 'hello' });
});

test('a worker that was only cut off runs nothing when it comes back', async () => {
  const { conversation, forkWorker, startWorker } = setUp({ heartbeatTimeoutMs });
  const world = await claudeWorld();
  const worker = await forkWorker({ executable: CLAUDE, workingDirectory: world.workspace, env: world.options.env });
  const turn = await conversation.send(script([{ ...world.write('late.txt'), hold: 'late' }]), {
    permissionMode: 'auto-edit',
  });
  await world.model.reached('late');
  const cli = cliOf(worker.pid);
  process.kill(worker.pid, 'SIGSTOP');
  await startWorker(onFakeCli());
  expect(await failureOf(turn)).toMatchObject({ code: 'turn_lost' });

  world.model.release('late');
  process.kill(worker.pid, 'SIGCONT');
  await expectGone(cli);

  expect(world.exists('late.txt')).toBe(false);
  expect(await failureOf(turn)).toMatchObject({ code: 'turn_lost' });
});

test('a shutdown loses the turn rather than passing for an interrupt, and Codex resumes under its own id', async () => {
  const { conversation, startWorker } = setUp();
  const [here, there] = [await codexWorld(), await codexWorld()];
  const sleep = longSleep(here.workspace);
  const shutDown = await startWorker(inWorld(here, { permissionMode: 'ask-before-edit' }));
  const turn = await conversation.send(`heron ${script([exec(sleep.step.input.command)])}`);
  await conversation.approve(await first(turn.requests()));
  await sleep.pid();
  await shutDown();

  expect(await failureOf(turn)).toMatchObject({ code: 'turn_lost', approvedCalls: [{ kind: 'execute' }] });
  await startWorker(inWorld(there));
  expect((await (await conversation.send(script([{ text: 'back' }]))).result()).text).toBe('back');
  expect(there.lastRequest()).toContain('heron');
});
