import { script } from '@activecli/testing';
import { expect, it } from 'vitest';
import { bash, claudeWorld } from '../../test/support/claude.js';
import { geminiWorld, shell } from '../../test/support/gemini.js';
import { processesIn } from '../../test/support/leftovers.js';
import { answerAll } from '../../test/support/observe.js';
import { inPodman, overSsh } from './far-sides.js';

it.each([
  ['over ssh', overSsh],
  ['in Podman', inPodman],
])('Claude Code %s reads past heartbeats, stops with its server, and resumes', async (_, start) => {
  const [{ spawner }, world] = [await start({ linkTimeoutMs: 8000 }), await claudeWorld()];
  const command = world.command({ spawner, permissionMode: 'ask_before_edit' });
  answerAll(command, 'approve');
  const server = `setsid perl -e '$0 = "server"; sleep 300' >/dev/null 2>&1 & sleep 2.5`;
  await command.send(`The word is heron. ${script([bash(server), world.write('after')])}`);
  expect(world.exists('after')).toBe(true);
  expect(processesIn(world.workspace).length).toBeGreaterThan(1);
  await command.stop();
  expect(processesIn(world.workspace)).toEqual([]);

  await command.send('Again');
  expect(world.lastRequest()).toContain('The word is heron.');
});

it('Gemini CLI over ssh reads past heartbeats, and leaves nothing', async () => {
  const [{ spawner }, world] = [await overSsh({ linkTimeoutMs: 8000 }), await geminiWorld()];
  const command = world.command({ spawner, permissionMode: 'ask_before_edit' });
  answerAll(command, 'approve');
  await command.send(script([shell('sleep 2.5'), world.write('after')]));
  await command.stop();

  expect([world.exists('after'), processesIn(world.workspace)]).toEqual([true, []]);
});
