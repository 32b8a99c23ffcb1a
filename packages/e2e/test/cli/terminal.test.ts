import { writeFileSync } from 'node:fs';
import { fakeCli, misbehave, script } from '@activecli/testing';
import { describe, expect, test } from 'vitest';
import { bash, CLAUDE, claudeWorld, PROPOSE_PLAN } from '../support/claude.js';
import { expectGone } from '../support/processes.js';
import { answer, atTerminal } from './activecli.js';

const RUN = ['run', '--executable', CLAUDE];
const [CTRL_C, CTRL_D] = ['\x03', '\x04'];

// Other systems have a script(1) with other flags.
describe.runIf(process.platform === 'linux')('at a terminal', () => {
  test('a question shows the diff or the whole command, and only a yes allows', async () => {
    const world = await claudeWorld({ files: { notes: 'one\ntwo\n' } });
    const steps = [
      { tool: 'Read', input: { file_path: world.path('notes') } },
      world.write('notes', 'one\n2\n'),
      { tool: 'Edit', input: { file_path: world.path('notes'), old_string: 'one', new_string: '1' } },
      bash('touch a\ntouch b'),
      bash('touch c'),
    ];
    const terminal = atTerminal(world.options, [...RUN, script(steps)]);
    const { shown, code } = await answer(terminal, 'y\r', '\r', 'use make\r', CTRL_D);
    for (const part of ['│  one\n│ -two\n│ +2\n', '│ -one\n│ +1\n', '│ touch a\n│ touch b\n']) {
      expect(shown).toContain(part);
    }
    expect([code, world.read('notes'), ['a', 'c'].filter(world.exists)]).toEqual([0, 'one\n2\n', []]);
    expect(world.lastRequest()).toContain('use make');
  });

  test('"always" covers later edits, and the keyboard is found when the prompt is piped', async () => {
    const world = await claudeWorld();
    const inputFile = `${world.root}/prompt`;
    writeFileSync(inputFile, script([world.write('a'), world.write('b'), bash('touch c')]));
    const { code } = await answer(atTerminal(world.options, RUN, { inputFile }), 'a\r', 'n\r');
    expect([code, ['a', 'b', 'c'].filter(world.exists)]).toEqual([0, ['a', 'b']]);
  });

  test('progress shows while it waits, and keys typed then answer nothing', async () => {
    const world = await claudeWorld();
    const terminal = atTerminal(world.options, [...RUN, script([{ hold: 'model', ...bash('touch a') }])]);
    await terminal.sees('Waiting for the model');
    terminal.type('y\rxyzzy');
    await terminal.sees('xyzzy');
    world.model.release('model');
    await answer(terminal, '\r');
    expect(world.exists('a')).toBe(false);
    expect(world.lastRequest()).not.toContain('xyzzy');
  });

  test('a plan can be approved, and a question answered', async () => {
    const world = await claudeWorld();
    const options = ['Red', 'Blue'].map((label) => ({ label, description: 'a colour' }));
    const questions = [{ question: 'Which?', header: 'Colour', multiSelect: false, options }];
    const steps = [{ tool: 'AskUserQuestion', input: { questions } }, ...PROPOSE_PLAN, world.write('a')];
    const terminal = atTerminal(world.options, [...RUN, '--mode', 'plan', script(steps)]);
    await terminal.sees('your own answer');
    terminal.type('2\r');
    expect((await answer(terminal, 'y\r', 'y\r')).shown).toContain('│ # The plan');
    expect(world.exists('a')).toBe(true);
    expect(world.lastRequest()).toContain('=\\"Blue\\"');
  });

  test('a plan can be approved together with its edits, and a command still asks', async () => {
    const world = await claudeWorld();
    const steps = [...PROPOSE_PLAN, world.write('a'), bash('touch b')];
    const terminal = atTerminal(world.options, [...RUN, '--mode', 'plan', script(steps)]);
    const { code } = await answer(terminal, 'e\r', 'n\r');
    expect([code, ['a', 'b'].filter(world.exists)]).toEqual([0, ['a']]);
  });

  test('Ctrl-C at a question interrupts the turn', async () => {
    const world = await claudeWorld();
    const { shown, code } = await answer(atTerminal(world.options, [...RUN, script([bash('touch a')])]), CTRL_C);
    expect([code, world.exists('a')]).toEqual([130, false]);
    expect(shown).toContain('── interrupted');
  });

  test('a second Ctrl-C quits an agent that ignores the first', async () => {
    const world = await claudeWorld();
    const { executable, env } = fakeCli({ ignores: ['interrupt'] });
    const prompt = misbehave(['ignore-sigterm', 'grandchild', { say: 'stuck' }, 'hang']);
    const terminal = atTerminal(world.options, ['run', '--executable', executable, prompt], { env });
    await terminal.sees('stuck');
    terminal.type(CTRL_C);
    await terminal.sees('again to quit');
    terminal.type(CTRL_C);
    const { shown, code } = await answer(terminal);
    expect([code, shown.includes('── interrupted')]).toEqual([130, false]);
    await expectGone(Number(shown.match(/(\d+)\n.*stuck/)[1]));
  });

  test.each([
    [{}, true],
    [{ NO_COLOR: '1' }, false],
  ])('with %j there is colour: %s', async (env, hasColour) => {
    const { options } = await claudeWorld();
    const { stdout } = await atTerminal(options, ['log', 'usage'], { env }).ended;
    expect([stdout.includes('total'), stdout.includes('\x1b[1m')]).toEqual([true, hasColour]);
  });
});
