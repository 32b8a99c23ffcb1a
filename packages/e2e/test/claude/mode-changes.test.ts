import { PermissionMode } from '@activecli/session';
import { script } from '@activecli/testing';
import { describe, expect, it } from 'vitest';
import { bash, claudeWorld, IS_ROOT } from '../support/claude.js';
import { answerAll } from '../support/observe.js';
import { expectGone, isRunning, longSleep } from '../support/processes.js';

const { PLAN, ASK_BEFORE_EDIT, AUTO_EDIT, AUTO, BYPASS } = PermissionMode;

/** What comes of a Write, a `touch` and a Write outside the workspace when every request is denied. */
const EFFECTS = new Map([
  [PLAN, { asked: ['Bash'], made: [] }],
  [ASK_BEFORE_EDIT, { asked: ['Write', 'Bash', 'Write'], made: [] }],
  [AUTO_EDIT, { asked: ['Bash', 'Write'], made: ['edit'] }],
  // The scripted model has no classifier, so auto mode refuses what it would have had checked, and fails the turn.
  [AUTO, { asked: [], made: ['edit', 'shell'], error: 'turn_failed' }],
  [BYPASS, { asked: [], made: ['edit', 'shell', '../outside'] }],
]);
const PAIRS = [...EFFECTS.keys()].flatMap((from) => [...EFFECTS.keys()].map((to) => [from, to]));

describe('a change of mode', () => {
  it.each(PAIRS)('from %s to %s takes effect and keeps the history', async (from, to) => {
    const world = await claudeWorld({ unprivileged: true });
    const command = world.command({ permissionMode: from });
    const asked = answerAll(command, 'deny');
    await command.send('The word is heron.');
    const before = { pid: command.pid, sessionId: command.sessionId };
    expect(command.mode).toBe(from);

    command.setPermissions(to);
    const steps = [world.write('edit'), bash('touch shell'), world.write('../outside')];
    const { code } = await command.send(script(steps)).catch((error) => error);

    expect({
      error: code,
      asked: asked.map(({ toolName }) => toolName),
      made: ['edit', 'shell', '../outside'].filter(world.exists),
    }).toEqual(EFFECTS.get(to));
    expect(world.lastRequest()).toContain('The word is heron.');
    expect([command.mode, command.sessionId]).toEqual([to, before.sessionId]);
    const respawns = from !== to && [from, to].includes(BYPASS);
    expect([command.pid !== before.pid, isRunning(before.pid)]).toEqual([respawns, !respawns]);
  });

  it('applies to later prompts, not to those already queued', async () => {
    const world = await claudeWorld();
    const command = world.command({ permissionMode: PLAN });
    const turns = [command.send(script([world.write('first')])), command.send(script([world.write('second')]))];
    command.setPermissions(AUTO_EDIT);
    turns.push(command.send(script([world.write('third')])));
    command.setPermissions(PLAN);
    await Promise.all(turns);

    expect(['first', 'second', 'third'].filter(world.exists)).toEqual(['third']);
  });

  it('from no mode at all holds the CLI to the chosen one', async () => {
    const world = await claudeWorld({ homeFiles: { '.claude/settings.json': { permissions: { allow: ['Write'] } } } });
    const command = world.command();
    await command.send(script([world.write('before')]));
    command.setPermissions(PLAN);
    await command.send(script([world.write('after')]));

    expect(['before', 'after'].filter(world.exists)).toEqual(['before']);
  });

  it('respawns when the live mode is none of the five', async () => {
    const settings = { permissions: { defaultMode: 'dontAsk' } };
    const world = await claudeWorld({ homeFiles: { '.claude/settings.json': settings } });
    const command = world.command();
    await command.send('The word is heron.');
    const { pid, mode } = command;
    command.setPermissions(AUTO_EDIT);
    await command.send(script([world.write('edit')]));

    expect(mode).toBeNull();
    expect(command.pid).not.toBe(pid);
    expect(world.exists('edit')).toBe(true);
    expect(world.lastRequest()).toContain('The word is heron.');
  });

  it('respawns when a background task would outlive a tighter mode, and not a looser one', async () => {
    const world = await claudeWorld();
    const command = world.command({ permissionMode: ASK_BEFORE_EDIT });
    const sleep = longSleep(world.root, { run_in_background: true });
    answerAll(command, 'approve');
    const [task] = await Promise.all([sleep.pid(), command.send(script([sleep.step]))]);
    const { pid } = command;

    command.setPermissions(AUTO_EDIT);
    await command.send('Go on.');
    expect([command.pid, command.hasBackgroundTasks, isRunning(task)]).toEqual([pid, true, true]);

    command.setPermissions(PLAN);
    await command.send('Go on.');
    expect([command.pid === pid, command.hasBackgroundTasks]).toEqual([false, false]);
    await expectGone(task, pid);
  });
});

describe('a mode that the CLI will not enter', () => {
  it.each([
    ['auto on a model without it', { permissionMode: AUTO, model: 'claude-haiku-4-5' }, {}],
    ['bypass when settings forbid it', { permissionMode: BYPASS }, { disableBypassPermissionsMode: 'disable' }],
  ])('keeps the prompt from the model: %s', async (_, options, permissions) => {
    const world = await claudeWorld({ unprivileged: true, homeFiles: { '.claude/settings.json': { permissions } } });
    const handshakes = [];
    const tap = (direction, line) => direction === 'sent' && line.includes('"initialize"') && handshakes.push(line);
    const command = world.command({ ...options, tap });

    await expect(command.send('Hello')).rejects.toMatchObject({ code: 'mode_unavailable' });
    expect([world.model.requests.length, handshakes.length]).toEqual([0, 1]);

    command.setPermissions(PLAN);
    expect((await command.send('Hello')).status).toBe('completed');
  });

  it('is noticed when a change of model drops it', async () => {
    const world = await claudeWorld();
    const command = world.command({ permissionMode: AUTO });
    await command.send('Hello');
    await command.setModel('claude-haiku-4-5');

    await expect(command.send('The word is heron.')).rejects.toMatchObject({ code: 'mode_unavailable' });
    expect(JSON.stringify(world.model.requests)).not.toContain('heron');
  });

  it.runIf(IS_ROOT)("gives the CLI's reason for refusing bypass as root", async () => {
    const command = (await claudeWorld()).command({ permissionMode: BYPASS });
    await expect(command.send('Hello')).rejects.toMatchObject({
      code: 'exited',
      exitCode: 1,
      message: expect.stringMatching(/cannot be used with root/),
    });
  });
});
