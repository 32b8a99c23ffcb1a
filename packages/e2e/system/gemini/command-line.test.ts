import { script } from '@activecli/testing';
import { expect, test } from 'vitest';
import { activecli, answer, atTerminal, idIn } from '../../test/cli/activecli.js';
import { GEMINI, geminiWorld, shell } from '../../test/support/gemini.js';

test('Gemini CLI runs under a policy, and resumes', async () => {
  const world = await geminiWorld();
  const run = ['run', '--agent', 'gemini', '--executable', GEMINI];
  const prompt = `Remember plum. ${script([world.write('edited'), shell('touch ran'), { text: 'All done' }])}`;
  const first = await activecli(world.options, [...run, '--policy', 'bash=deny', prompt]);
  expect([first.stdout, first.code, ['edited', 'ran'].filter(world.exists)]).toEqual(['All done\n', 0, ['edited']]);
  const flags = ['--resume', idIn(first.stderr), '--trust-workspace', '--mode', 'bypass'];
  await activecli(world.options, [...run, ...flags, script([shell('touch ran')])]);
  expect([world.exists('ran'), world.lastRequest().includes('Remember plum')]).toEqual([true, true]);
});

test("Gemini CLI's events, piped to log show, print the conversation", async () => {
  const { options, write } = await geminiWorld();
  const prompt = `Tidy up. ${script([write('made'), shell('touch ran'), { text: 'Half done' }])}`;
  const run = await activecli(options, [
    'run',
    '--agent',
    'gemini',
    '--executable',
    GEMINI,
    '--mode',
    'auto-edit',
    '--json',
    prompt,
  ]);
  const shown = await activecli(options, ['log', 'show', '-'], run.stdout);
  expect(shown).toEqual({
    stdout: expect.stringMatching(/Tidy up.*● .*made.*● .*touch ran.*└ denied.*Half done/s),
    stderr: '',
    code: 0,
  });
});

test.runIf(process.platform === 'linux')('at a terminal, a question shows the diff or the command', async () => {
  const world = await geminiWorld({ files: { notes: 'one\ntwo\n' } });
  const prompt = script([world.write('notes', 'one\n2\n'), shell('touch a')]);
  const terminal = atTerminal(world.options, ['run', '--agent', 'gemini', '--executable', GEMINI, prompt]);
  const { shown, code } = await answer(terminal, 'y\r', 'n\r');
  for (const part of ['│  one\n│ -two\n│ +2\n', '│ touch a\n', '└ denied']) expect(shown).toContain(part);
  expect([code, world.read('notes'), world.exists('a')]).toEqual([0, 'one\n2\n', false]);
});

test('Gemini CLI runs as any ACP agent, in the mode in which it asks', async () => {
  const world = await geminiWorld();
  const run = (...words) =>
    activecli(world.options, ['run', '--agent', 'acp', '--executable', GEMINI, ...words, '--', '--acp']);
  const asked = await run(script([world.write('refused'), { text: 'All done' }]));
  const edited = await run('--mode', 'auto-edit', script([world.write('edited'), shell('touch ran')]));

  expect([asked.stdout, asked.code, edited.code]).toEqual([expect.stringContaining('All done'), 0, 0]);
  expect(['refused', 'edited', 'ran'].filter(world.exists)).toEqual(['edited']);
});
