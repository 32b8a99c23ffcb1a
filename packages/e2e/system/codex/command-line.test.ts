import { script } from '@activecli/testing';
import { expect, test } from 'vitest';
import { activecli } from '../../test/cli/activecli.js';
import { CODEX, codexWorld, exec } from '../../test/support/codex.js';

test('Codex runs under a mode, and continues', async () => {
  const world = await codexWorld();
  const run = ['run', '--agent', 'codex', '--executable', CODEX];
  const prompt = `Remember plum. ${script([world.write('made'), exec('touch ran'), { text: 'Half done' }])}`;
  const first = await activecli(world.options, [...run, '--mode', 'auto-edit', prompt]);
  expect(first).toEqual({ stdout: 'Half done\n', stderr: expect.stringMatching(/● .*touch ran.*└ denied/s), code: 0 });
  expect(['made', 'ran'].filter(world.exists)).toEqual(['made']);
  expect((await activecli(world.options, [...run, '--continue', 'Which fruit?'])).code).toBe(0);
  expect(world.lastRequest()).toMatch(/Remember plum.*Which fruit/);
});
