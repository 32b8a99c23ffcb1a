import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ResultEvent } from '@activecli/events';
import { script } from '@activecli/testing';
import { describe, expect, it } from 'vitest';
import { bash, claudeWorld, PROPOSE_PLAN } from '../support/claude.js';
import { answerAll, errorsOf, nextEvent } from '../support/observe.js';
import { expectGone, isRunning, longSleep } from '../support/processes.js';

const subagent = (steps, more = {}) => ({
  tool: 'Agent',
  input: { description: 'A task', run_in_background: true, prompt: script(steps), ...more },
});
const workflow = (steps) => ({
  tool: 'Workflow',
  input: {
    script: `export const meta = { name: 'job', description: 'A job' }\nawait agent(${JSON.stringify(script(steps))})`,
  },
});
/** Steps that wait at the hold `late`, make a call, and stop at the hold `after` once it has been dealt with. */
const late = (call) => [{ ...call, hold: 'late' }, { hold: 'after' }];
const LATE_WORK = [
  ['a subagent', (steps) => subagent(steps)],
  ["a subagent's subagent", (steps) => subagent([subagent(steps, { run_in_background: false })])],
  ["a workflow's agent", workflow],
];

async function letThrough({ model }) {
  model.release('late');
  await model.reached('after');
}

/** Steps that end a turn with a command in the background, and the function that ends it and so starts a turn. */
function followUp({ root }) {
  const flag = join(root, 'flag');
  const waiting = bash(`while [ ! -e ${flag} ]; do sleep 0.05; done`, { run_in_background: true });
  return { steps: [waiting, { text: 'Waiting.' }], trigger: () => writeFileSync(flag, '') };
}

describe('work that outlives its turn', () => {
  it.each(LATE_WORK)('keeps its mode after a looser prompt: %s', async (_, start) => {
    const world = await claudeWorld();
    const command = world.command({ permissionMode: 'plan' });
    answerAll(command, 'approve');
    await command.send(script([start(late(world.write('old')))]));
    await world.model.reached('late');
    command.setPermissions('auto-edit');
    await command.send(script([world.write('new')]));
    await letThrough(world);

    expect(['old', 'new'].filter(world.exists)).toEqual(['new']);
  });

  it('is listed until it is stopped, with the prompt that began it', async () => {
    const world = await claudeWorld();
    const command = world.command();
    answerAll(command, 'approve');
    const prompts = [];
    command.onUpdate((update) => update.type === 'prompt' && prompts.push(update.id));
    const sleep = longSleep(world.root, { run_in_background: true, description: 'A long sleep' });
    const [pid] = await Promise.all([sleep.pid(), command.send(script([sleep.step]))]);
    const { tasks } = command;
    expect(tasks).toMatchObject([
      { kind: 'command', description: 'A long sleep', status: 'running', promptId: prompts[0] },
    ]);

    await command.stopTask(tasks[0].id);
    await expectGone(pid);
    await expect.poll(() => command.tasks).toEqual([]);
    await command.stopTask(tasks[0].id);
  });

  it('is reported lost when the CLI crashes between turns', async () => {
    const command = (await claudeWorld()).command();
    await command.send(script([subagent([{ hold: 'for ever' }])]));
    const error = new Promise((resolve) => command.onError(resolve));
    process.kill(command.pid, 'SIGKILL');

    expect(await error).toMatchObject({ code: 'exited', signal: 'SIGKILL' });
    expect([command.tasks, command.state]).toEqual([[], 'stopped']);
  });
});

describe('a mode applied with `now`', () => {
  it('holds the running turn, the queued one and an earlier subagent, and ends a background command', async () => {
    const world = await claudeWorld();
    const command = world.command({ permissionMode: 'auto-edit' });
    answerAll(command, 'approve');
    const sleep = longSleep(world.root, { run_in_background: true });
    const first = command.send(script([sleep.step, subagent(late(world.write('subagent')))]));
    const [task] = await Promise.all([sleep.pid(), first, world.model.reached('late')]);
    const running = command.send(script([world.write('before'), { ...world.write('running'), hold: 'running' }]));
    const queued = command.send(script([world.write('queued')]));
    await world.model.reached('running');
    const { pid } = command;

    command.setPermissions('plan', { now: true });
    await letThrough(world);
    world.model.release('running');
    await expectGone(task);

    expect([(await running).status, (await queued).status]).toEqual(['completed', 'completed']);
    expect(['before', 'running', 'queued', 'subagent'].filter(world.exists)).toEqual(['before']);
    expect(command.pid).toBe(pid);
  });

  it('makes a turn that began in bypass ask, and the next prompt gets a new process', async () => {
    const world = await claudeWorld({ unprivileged: true });
    const command = world.command({ permissionMode: 'bypass' });
    const asked = answerAll(command, 'deny');
    const turn = command.send(script([bash('touch before'), { ...bash('touch after'), hold: 'call' }]));
    await world.model.reached('call');
    const { pid } = command;
    command.setPermissions('ask-before-edit', { now: true });
    world.model.release('call');
    await turn;
    await command.send('Go on.');

    expect(['before', 'after'].filter(world.exists)).toEqual(['before']);
    expect([asked.length, isRunning(pid)]).toEqual([1, false]);
  });

  it('closes an open request that it forbids, so that a late approval does nothing', async () => {
    const world = await claudeWorld();
    const command = world.command({ permissionMode: 'ask-before-edit' });
    let wasWithdrawn = false;
    command.onPermission((request, { signal }) => {
      command.setPermissions('plan', { now: true });
      wasWithdrawn = signal.aborted;
      return request.approve();
    });
    await command.send(script([world.write('a.txt')]));

    expect([wasWithdrawn, world.exists('a.txt')]).toEqual([true, false]);
    expect(world.lastRequest()).toContain('in plan mode');
  });

  it('never loosens work past its own mode, and can be undone up to that', async () => {
    const world = await claudeWorld();
    const command = world.command({ permissionMode: 'ask-before-edit' });
    const asked = answerAll(command, 'approve');
    const turn = command.send(script([{ ...world.write('a.txt'), hold: 'call' }]));
    await world.model.reached('call');
    command.setPermissions('plan', { now: true });
    await expect.poll(() => command.mode?.name).toBe('plan');
    command.setPermissions('auto-edit', { now: true });
    await expect.poll(() => command.mode?.name).toBe('ask_before_edit');
    world.model.release('call');
    await turn;

    expect([asked.length, world.exists('a.txt')]).toEqual([1, true]);
  });
});

describe('a turn that the CLI begins by itself', () => {
  async function inFollowUp(steps, options = {}, before = []) {
    const world = await claudeWorld();
    const command = world.command({ permissionMode: 'auto-edit', ...options });
    answerAll(command, 'approve');
    const errors = errorsOf(command);
    const { steps: first, trigger } = followUp(world);
    await command.send(script([...before, ...first, ...steps(world)]));
    const ended = new Promise((resolve) => command.onUpdate((update) => update.type === 'turn_end' && resolve(update)));
    trigger();
    return { world, command, errors, ended };
  }

  it('shows as running, and can be interrupted', async () => {
    const { world, command, errors, ended } = await inFollowUp((w) => [{ ...w.write('a.txt'), hold: 'call' }]);
    await world.model.reached('call');
    expect([command.state, command.hasBackgroundTasks]).toEqual(['running', true]);
    await command.interrupt();

    expect(await ended).toMatchObject({ status: 'interrupted' });
    expect([command.state, errors, world.exists('a.txt')]).toEqual(['idle', [], false]);
  });

  it('has its failure reported', async () => {
    const { errors, ended } = await inFollowUp(() => [{ status: 500 }]);

    expect(await ended).toMatchObject({ status: 'failed', error: { code: 'turn_failed', reason: 'api_error' } });
    expect(errors).toMatchObject([{ code: 'turn_failed' }]);
  });

  it('does not inherit the approval of a plan', async () => {
    const options = { permissionMode: 'plan' };
    const { world, ended } = await inFollowUp((w) => [w.write('a.txt')], options, PROPOSE_PLAN);

    expect(await ended).toMatchObject({ status: 'completed' });
    expect(world.exists('a.txt')).toBe(false);
  });

  it('keeps its mode when a looser prompt is sent during it', async () => {
    const steps = (w) => [{ ...bash('true'), hold: 'call' }, w.write('old')];
    const { world, command } = await inFollowUp(steps, { permissionMode: 'plan' });
    await world.model.reached('call');
    command.setPermissions('auto-edit');
    const queued = nextEvent(command, ({ raw }) => raw.state === 'queued');
    const own = nextEvent(command, (event) => event instanceof ResultEvent);
    const turn = command.send(script([world.write('new')]));
    await queued;
    world.model.release('call');
    await turn;

    expect((await own).raw.user_message_uuids ?? []).toEqual([]);
    expect(['old', 'new'].filter(world.exists)).toEqual(['new']);
  });
});

describe('auto_edit', () => {
  it("asks about an edit outside the workspace's folders, whatever the user allows", async () => {
    const settings = { permissions: { allow: ['Write'] } };
    const world = await claudeWorld({ homeFiles: { '.claude/settings.json': settings } });
    const command = world.command({ permissionMode: 'auto-edit' }, { additionalDirectories: ['../tmp'] });
    const asked = answerAll(command, 'deny');
    const names = ['inside', '../tmp/added', '../outside', '.git/hooks/pre-commit'];
    await command.send(script(names.map((name) => world.write(name))));

    expect([names.filter(world.exists), asked.length]).toEqual([['inside', '../tmp/added'], 2]);
  });
});

describe('two Commands on one conversation', () => {
  it('take turns, so that neither loses a turn, and one that is at work is not disturbed', async () => {
    const world = await claudeWorld();
    const first = world.command();
    await first.send('Hello.');
    const second = world.command({ sessionId: first.sessionId, resume: true });
    await second.send('The word is heron.');
    const busy = first.send(script([{ hold: 'busy', text: 'ok' }]));
    await world.model.reached('busy');

    await expect(second.send('The word is crow.')).rejects.toMatchObject({ code: 'session_busy' });
    expect(world.lastRequest()).toContain('heron');
    world.model.release('busy');
    expect((await busy).status).toBe('completed');
  });
});
