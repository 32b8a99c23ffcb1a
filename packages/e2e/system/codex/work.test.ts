import { script } from '@activecli/testing';
import { expect, test } from 'vitest';
import { codexWorld, exec, spawnAgent } from '../../test/support/codex.js';
import { answerAll, nextEvent } from '../../test/support/observe.js';
import { expectGone, isRunning, longSleep } from '../../test/support/processes.js';

/** A command with a child. Its process id is the machine's only outside the sandbox, so it is run in bypass. */
function sleeper(world, more = {}) {
  const { step, pid } = longSleep(world.root);
  return { step: exec(`${step.input.command}; true`, more), pid };
}

const said = (command, text) => nextEvent(command, ({ raw }) => raw.params?.item?.text === text);

test('an interrupt that comes before Codex has started the turn still ends it', async () => {
  const world = await codexWorld();
  let interrupted: Promise<void>;
  const command = world.command({
    permissionMode: 'bypass',
    tap: (direction, line) => {
      if (direction === 'sent' && line.includes('turn/start')) interrupted ??= command.interrupt();
    },
  });
  await command.start();
  const { pid } = command;
  expect((await command.send(script([{ hold: 'never' }]))).status).toBe('interrupted');
  await interrupted;
  expect([(await command.send(script([{ text: 'Next' }]))).text, command.pid]).toEqual(['Next', pid]);
});

test("an interrupt ends the turn's commands and subagents, and leaves an earlier turn's", async () => {
  const world = await codexWorld();
  const command = world.command({ permissionMode: 'bypass' });
  const [earlier, own, subagents] = [sleeper(world, { yield_time_ms: 250 }), sleeper(world), sleeper(world)];
  await command.send(script([earlier.step]));
  const turn = command.send(script([spawnAgent([subagents.step, world.write('late')]), own.step]));
  const pids = await Promise.all([earlier, own, subagents].map(({ pid }) => pid()));
  const { pid } = command;
  await command.interrupt();
  expect((await turn).status).toBe('interrupted');
  await expectGone(pids[1], pids[2]);
  expect([isRunning(pids[0]), command.pid, world.exists('late')]).toEqual([true, pid, false]);

  const running = command.tasks.filter(({ status }) => status === 'running');
  expect(running).toMatchObject([{ kind: 'command', description: earlier.step.input.cmd }]);
  await command.stopTask(running[0].id);
  await expectGone(pids[0]);
  expect(command.hasBackgroundTasks).toBe(false);
});

test("a subagent that outlives its turn keeps its prompt's mode under a looser prompt", async () => {
  const world = await codexWorld();
  const command = world.command({ permissionMode: 'plan' });
  const asked = answerAll(command, 'approve');
  await command.send(script([spawnAgent([{ hold: 'subagent', ...world.write('late') }, { text: 'Subagent done' }])]));
  expect(command.tasks).toMatchObject([{ kind: 'subagent', status: 'running' }]);

  command.setPermissions('auto_edit');
  const turn = command.send(script([{ hold: 'second', ...world.write('own') }, { text: 'Second done' }]));
  await world.model.reached('second');
  const done = said(command, 'Subagent done');
  world.model.release('subagent');
  await done;
  world.model.release('second');
  expect((await turn).text).toBe('Second done');
  expect([['late', 'own'].filter(world.exists), asked]).toEqual([['own'], []]);
});

test('stopTask ends a subagent before its next call', async () => {
  const world = await codexWorld();
  const command = world.command({ permissionMode: 'auto_edit' });
  await command.send(script([spawnAgent([{ hold: 'subagent', ...world.write('late') }])]));
  await world.model.reached('subagent');
  await command.stopTask(command.tasks[0].id);
  world.model.release('subagent');
  await command.send(script([world.write('own')]));
  expect([command.hasBackgroundTasks, ['late', 'own'].filter(world.exists)]).toEqual([false, ['own']]);
});

test('a subagent that the model closes is no longer a task', async () => {
  const world = await codexWorld();
  const command = world.command({ permissionMode: 'auto_edit' });
  await command.send(script([spawnAgent([{ hold: 'subagent' }])]));
  await world.model.reached('subagent');
  const target = command.tasks[0].id.replace('task:', '');
  await command.send(script([{ tool: 'multi_agent_v1.close_agent', input: { target } }]));
  expect(command.hasBackgroundTasks).toBe(false);
});

test('a command ends with a Codex that is killed, and the conversation goes on', async () => {
  const world = await codexWorld();
  const command = world.command({ permissionMode: 'bypass' });
  const { step, pid } = sleeper(world);
  const turn = command.send(`Before the crash ${script([step])}`);
  const sleeping = await pid();
  process.kill(command.pid, 'SIGKILL');
  await expect(turn).rejects.toMatchObject({ code: 'exited' });
  await expectGone(sleeping);
  await command.send(script([{ text: 'After' }]));
  expect(world.lastRequest()).toContain('Before the crash');
});

test.each([
  ['auto_edit', 'completed'],
  ['auto', 'interrupted'],
])('tightening %s now keeps the running turn from its next edit', async (permissionMode, status) => {
  const world = await codexWorld();
  const command = world.command({ permissionMode });
  const turn = command.send(script([{ hold: 'edit', ...world.write('a') }]));
  await world.model.reached('edit');
  await command.setPermissions('plan', { now: true });
  world.model.release('edit');
  expect([(await turn).status, world.exists('a')]).toEqual([status, false]);
});
