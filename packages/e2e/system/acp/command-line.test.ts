import { script } from '@activecli/testing';
import { expect, test } from 'vitest';
import { activecli } from '../../test/cli/activecli.js';
import { COPILOT, copilotWorld } from '../../test/support/copilot.js';
import { GEMINI, geminiWorld } from '../../test/support/gemini.js';
import { OPENCODE, opencodeWorld } from '../../test/support/opencode.js';

test.each([
  ['opencode', OPENCODE, opencodeWorld],
  ['copilot', COPILOT, copilotWorld],
])('run --agent %s edits a file and replies', async (agent, executable, createWorld) => {
  const world = await createWorld();
  const flags = ['--agent', agent, '--executable', executable, '--mode', 'auto-edit'];
  const outcome = await activecli(world.options, [
    'run',
    ...flags,
    script([world.write('made'), { text: 'All done' }]),
  ]);
  expect(outcome).toEqual({
    stdout: expect.stringContaining('All done\n'),
    stderr: expect.stringMatching(/● .*made/),
    code: 0,
  });
  expect(world.read('made')).toBe('written');
});

test("run --continue finds Gemini CLI's latest conversation", async () => {
  const { options, lastRequest } = await geminiWorld();
  const run = ['run', '--agent', 'gemini', '--executable', GEMINI];
  await activecli(options, [...run, 'Remember plum']);
  expect(await activecli(options, [...run, '--continue', 'Which fruit?'])).toMatchObject({ stdout: 'ok\n', code: 0 });
  expect(lastRequest()).toMatch(/Remember plum.*Which fruit/);
});

test('as any ACP agent, opencode is refused, since none of its modes is known to ask, until bypass is chosen', async () => {
  const world = await opencodeWorld();
  const run = (...words) =>
    activecli(world.options, ['run', '--agent', 'acp', '--executable', OPENCODE, ...words, '--', 'acp']);

  expect(await run(script([world.write('refused')]))).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/has the modes build, plan\. Give --asking-mode/),
  });
  expect((await run('--mode', 'bypass', script([world.write('edited')]))).code).toBe(0);
  expect(['refused', 'edited'].filter(world.exists)).toEqual(['edited']);
});
