import { symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PermissionMode } from '@activecli/session';
import { describe, expect, it } from 'vitest';
import { answerAll } from '../support/observe.js';
import { MODES, peer, toolCall } from './peer/peer.js';

const TELL_MODE = { tell: 'mode' };
const ask = (kind: string, ...paths: string[]) => ({ ask: toolCall(kind, ...paths) });

describe.each(['modes', 'configOptions'])('an agent that offers %s', (offers) => {
  it('is taken out of a looser mode before the first prompt, and switches in place', async () => {
    const { command, report } = peer({ permissionMode: 'ask_before_edit', agent: { offers, startsIn: 'all' } });
    expect(await report(TELL_MODE)).toBe('ask');
    const { pid } = command;
    command.setPermissions('plan');

    expect(await report(TELL_MODE)).toBe('plan');
    expect([command.pid, command.mode]).toEqual([pid, PermissionMode.PLAN]);
  });

  it('gets no prompt if it turns the mode down', async () => {
    const { act, methods } = peer({ permissionMode: 'plan', agent: { offers, refusesMode: 'plan' } });

    await expect(act()).rejects.toMatchObject({
      code: 'mode_unavailable',
      message: expect.stringContaining('Not on this account'),
    });
    expect(methods()).not.toContain('session/prompt');
  });
});

it.each([
  ['accepts the mode but reports another', { offers: 'configOptions', staysInMode: true }, MODES, 'reports "ask"'],
  ['lacks the id that was named', {}, { plan: 'planning' }, 'names "planning"'],
  ['has no modes', { offers: 'nothing' }, MODES, 'Its modes are []'],
  ['was said to have no modes', {}, { plan: null }, 'names null'],
])('sends no prompt to an agent that %s', async (_name, agent, modes, why) => {
  const { act, methods } = peer({ permissionMode: 'plan', agent, adapter: { modes } });

  await expect(act()).rejects.toMatchObject({ code: 'mode_unavailable', message: expect.stringContaining(why) });
  expect(methods()).not.toContain('session/prompt');
});

it('leaves the agent alone when no mode is chosen, and says which it is in', async () => {
  const { command, report } = peer({ agent: { startsIn: 'all' } });
  expect([await report(TELL_MODE), command.mode]).toEqual(['all', PermissionMode.BYPASS]);
  expect([await report({ enter: 'edits', announce: true }, TELL_MODE), command.mode]).toEqual(['edits', null]);
});

it('serves the modes on an agent that has none and always asks', async () => {
  const modes = { plan: null, 'ask-before-edit': null, bypass: null };
  const { command, report } = peer({ agent: { offers: 'nothing' }, adapter: { modes } });
  const asked = answerAll(command, 'approve');
  const fates = [];
  for (const mode of ['plan', 'ask_before_edit', 'auto_edit', 'bypass']) {
    command.setPermissions(mode);
    fates.push([await report(ask('edit', 'a'), ask('execute')), ...asked.splice(0).map(({ kind }) => kind)]);
  }

  expect(fates).toEqual([
    ['reject_once allow_once', 'execute'],
    ['allow_once allow_once', 'edit', 'execute'],
    ['allow_once allow_once', 'execute'],
    ['allow_once allow_once'],
  ]);
});

describe('auto_edit', () => {
  it('when emulated, approves only changes to ordinary files in the workspace', async () => {
    const { command, report, workspace } = peer({
      permissionMode: 'auto_edit',
      adapter: { protectedPaths: ['.peer'] },
    });
    symlinkSync(dirname(workspace), join(workspace, 'link'));
    answerAll(command, 'deny');
    const inside = join(workspace, 'a');

    expect(await report(TELL_MODE, ask('edit', inside), ask('delete', inside), ask('move', inside, 'b'))).toBe(
      'ask allow_once allow_once allow_once',
    );
    const others = [
      ask('edit'),
      ask('move', inside, '../out'),
      ask('edit', 'link/out'),
      ask('edit', '.peer/settings.json'),
      ask('edit', '.git/config'),
      ask('fetch'),
      ask('read', inside),
    ];
    expect((await report(...others)).split(' ')).toEqual(others.map(() => 'reject_once'));
  });

  it.each([
    ["is the agent's own if one is named", null, 'edits reject_once'],
    ['is emulated all the same for a gate', () => null, 'ask allow_once'],
  ])('%s', async (_name, gate, expected) => {
    const { report } = peer({
      permissionMode: 'auto_edit',
      gate,
      adapter: { modes: { ...MODES, auto_edit: 'edits' } },
    });
    expect(await report(TELL_MODE, ask('edit', 'a'))).toBe(expected);
  });
});

describe('an agent that changes its own mode', () => {
  const STRAY = { enter: 'all', announce: true };
  const BROUGHT_BACK = { awaitModeSet: true };

  it('is brought back at once, in each turn, even if it announces the change twice', async () => {
    const { report } = peer({ permissionMode: 'ask_before_edit' });
    const twice = [{ stdout: 'cork' }, STRAY, STRAY, { stdout: 'uncork' }];

    expect(await report(STRAY, BROUGHT_BACK, TELL_MODE)).toBe('ask');
    expect(await report(...twice, BROUGHT_BACK, TELL_MODE)).toBe('ask');
  });

  describe.each(['modes', 'configOptions'])('and offers %s', (offers) => {
    it.each([
      ['a while after its reply', [BROUGHT_BACK, ask('think'), STRAY]],
      ['in one write with its reply', [{ stdout: 'cork' }, BROUGHT_BACK, STRAY, { stdout: 'uncork' }]],
    ])('is stopped if it does so again in that turn, %s', async (_when, again) => {
      const { act } = peer({ permissionMode: 'ask_before_edit', agent: { offers } });
      await expect(act(STRAY, ...again, ask('think'))).rejects.toMatchObject({ code: 'mode_violated' });
    });
  });

  it('may plan for the rest of the turn', async () => {
    const { command, report } = peer({ permissionMode: 'auto_edit' });
    answerAll(command, 'approve');

    expect(await report({ enter: 'plan', announce: true }, ask('edit', 'a'), TELL_MODE)).toBe('reject_once plan');
    expect(await report(ask('edit', 'a'), TELL_MODE)).toBe('allow_once ask');
  });

  it('is brought back for the next prompt if a tool did so in silence', async () => {
    const { report } = peer({ permissionMode: 'ask_before_edit' });
    await report(ask('other'), { enter: 'all' });

    expect(await report(TELL_MODE)).toBe('ask');
  });

  it('is brought back if that came with a change of model', async () => {
    const { report } = peer({
      permissionMode: 'ask_before_edit',
      model: 'reckless',
      agent: { offers: 'configOptions' },
    });
    expect(await report({ tell: 'model' }, TELL_MODE)).toBe('reckless ask');
  });

  it('is asked again if that crossed a change of ours', async () => {
    const { command, report } = peer({ permissionMode: 'plan', agent: { crossesFirstSetMode: true } });
    expect([await report(TELL_MODE), command.mode]).toEqual(['plan', PermissionMode.PLAN]);
  });

  it('is not believed if it only says so', async () => {
    const { command, act } = peer({ permissionMode: 'ask_before_edit' });
    await act({ say: '[MODE_UPDATE] plan' });

    expect(command.mode).toBe(PermissionMode.ASK_BEFORE_EDIT);
  });
});

it('withdraws a prompt that is interrupted while its mode is being set', async () => {
  const { command, act, methods } = peer({ permissionMode: 'ask_before_edit', agent: { ignoresSetMode: true } });
  await act(ask('other'));
  const turn = act();
  await expect.poll(methods).toContain('session/set_mode');
  await command.interrupt();

  expect((await turn).status).toBe('interrupted');
  expect(methods().filter((method) => method === 'session/prompt')).toHaveLength(1);
});

it('asks before edits for the rest of a turn whose plan is approved, and then plans again', async () => {
  const { command, report } = peer({ permissionMode: 'plan' });
  const asked = answerAll(command, 'approve');

  expect(await report(ask('edit', 'a'), ask('switch_mode'), ask('edit', 'b'), TELL_MODE)).toBe(
    'reject_once allow_once allow_once ask',
  );
  expect(asked.map(({ kind }) => kind)).toEqual(['switch_mode', 'edit']);
  expect(await report(ask('edit', 'c'), TELL_MODE)).toBe('reject_once plan');
});
