import { script } from '@activecli/testing';
import { describe, expect, it } from 'vitest';
import { bash } from '../support/claude.js';
import { answerAll } from '../support/observe.js';
import { expectGone, isRunning, longSleep } from '../support/processes.js';
import { policyWorld } from './world.js';

const COMMANDS = { bash: 'auto' };
const lateSubagent = (steps) => ({
  tool: 'Agent',
  input: { description: 'late', run_in_background: true, prompt: script([{ hold: 'late', tools: steps }]) },
});

describe('a subagent that outlives its run', () => {
  it.each([
    ['while nothing runs', () => {}],
    ['during a later run that allows everything', (runtime) => runtime.play([{ hold: 'next' }], 'bypassPermissions')],
  ])('is refused %s', async (_, meanwhile) => {
    const world = await policyWorld();
    const runtime = world.runtime();
    await runtime.play([lateSubagent([bash('touch ran'), world.write('edited')])], 'bypassPermissions');
    if (meanwhile(runtime) !== undefined) await world.model.reached('next');
    world.model.release('late');

    await expect
      .poll(() => JSON.stringify(world.model.requests), { timeout: 30_000 })
      .toContain('The run that started this task has ended');
    expect(['ran', 'edited'].filter(world.exists)).toEqual([]);
    expect(world.decisions).toMatchObject([
      { toolName: 'Agent', action: 'allow' },
      { toolName: 'Bash', action: 'cancel', category: 'bash', permissionMode: null },
      { toolName: 'Write', action: 'cancel', category: 'fileEdit', permissionMode: null },
    ]);
  });
});

describe('a command left running in the background', () => {
  it('lives on while commands are allowed, and is ended before a run that allows none', async () => {
    const world = await policyWorld();
    const runtime = world.runtime();
    const sleep = longSleep(world.root, { run_in_background: true });
    await runtime.play([sleep.step, { text: 'The word is heron.' }], 'acceptEdits', COMMANDS);
    const pid = await sleep.pid();

    const loose = runtime.play([{ hold: 'loose', text: 'ok' }], 'dontAsk', COMMANDS);
    const tight = runtime.play([{ hold: 'tight', text: 'ok' }], 'plan');
    await world.model.reached('loose');
    expect(isRunning(pid)).toBe(true);
    world.model.release('loose');
    await world.model.reached('tight');
    expect(isRunning(pid)).toBe(false);
    world.model.release('tight');

    expect([(await loose).status, (await tight).status]).toEqual(['completed', 'completed']);
    expect(world.lastRequest()).toContain('The word is heron.');
  });

  it('is ended by stopBackgroundTasks, which otherwise keeps the process', async () => {
    const world = await policyWorld();
    const command = world.command();
    answerAll(command, 'approve');
    const sleep = longSleep(world.root, { run_in_background: true });
    await command.start();
    const first = command.pid;
    await command.send(script([sleep.step]), { stopBackgroundTasks: true });
    const pid = await sleep.pid();
    expect(command.pid).toBe(first);

    await command.send('Go on.', { stopBackgroundTasks: true });
    expect([isRunning(pid), command.hasBackgroundTasks]).toEqual([false, false]);
  });
});

describe('rules applied with `now`', () => {
  it('hold the run under way and the queued one, and end a background command', async () => {
    const world = await policyWorld();
    const runtime = world.runtime();
    const sleep = longSleep(world.root, { run_in_background: true });
    const steps = [sleep.step, { ...world.write('running'), hold: 'call' }];
    const runs = [runtime.play(steps, 'bypassPermissions'), runtime.play([world.write('queued')], 'acceptEdits')];
    const [pid] = await Promise.all([sleep.pid(), world.model.reached('call')]);
    runtime.setPermissions('plan', { now: true });
    await expectGone(pid);
    world.model.release('call');
    await Promise.all(runs);
    await runtime.play([world.write('default')]);
    await runtime.play([world.write('named')], 'acceptEdits');

    expect(['running', 'queued', 'default', 'named'].filter(world.exists)).toEqual(['named']);
    expect(world.decisions[1]).toMatchObject({ toolName: 'Write', action: 'cancel', permissionMode: 'plan' });
  });

  it('never loosen a run, and without `now` leave it alone', async () => {
    const world = await policyWorld();
    const runtime = world.runtime();
    const run = runtime.play([
      { ...bash('touch ran'), hold: 'first' },
      { ...world.write('edited'), hold: 'second' },
    ]);
    await world.model.reached('first');
    runtime.setPermissions('bypassPermissions', { now: true });
    world.model.release('first');
    await world.model.reached('second');
    runtime.setPermissions('plan');
    world.model.release('second');
    await run;

    expect(['ran', 'edited'].filter(world.exists)).toEqual(['edited']);
  });
});
