import { once } from 'node:events';
import { script } from '@activecli/testing';
import { describe, expect, it } from 'vitest';
import { CLAUDE, claudeWorld } from '../support/claude.js';
import { startHost } from '../support/host-process.js';
import { answerAll } from '../support/observe.js';
import { expectGone, isRunning, longSleep } from '../support/processes.js';

describe('the CLI and its sleep 300', () => {
  it.each(['stop', 'exit', 'throw', 'SIGTERM', 'SIGKILL'])('are gone after a host ends by %s', async (ending) => {
    const world = await claudeWorld();
    const sleep = longSleep(world.root);
    const options = { ...world.options, permissionMode: 'ask_before_edit' };
    const prompt = script([sleep.step, world.write('late')]);
    const { host, ended } = startHost('doomed', { executable: CLAUDE, options, prompt });
    const [[{ pid, handlers }], child] = await Promise.all([once(host, 'message'), sleep.pid()]);
    expect([isRunning(pid), isRunning(child), handlers]).toEqual([true, true, []]);

    if (ending.startsWith('SIG')) host.kill(ending);
    else host.send(ending);

    expect((await ended).signal).toBe(ending.startsWith('SIG') ? ending : null);
    await expectGone(pid, child);
    expect(world.model.requests).toHaveLength(1);
  });

  it.runIf(process.platform === 'linux')('are gone after the CLI itself is killed', async () => {
    const world = await claudeWorld();
    const command = world.command();
    const sleep = longSleep(world.root);
    answerAll(command, 'approve');
    const turn = command.send(script([sleep.step]));
    const child = await sleep.pid();
    process.kill(command.pid, 'SIGKILL');

    await expect(turn).rejects.toMatchObject({ code: 'exited' });
    await expectGone(child);
  });
});

it('five conversations at once keep their own files, histories and modes', async () => {
  const world = await claudeWorld();
  const names = ['heron', 'egret', 'stork', 'crane', 'ibis'];
  await Promise.all(
    names.map(async (name, index) => {
      const command = world.command({ permissionMode: index % 2 === 0 ? 'auto_edit' : 'plan' });
      await command.send(`bird-${name} ${script([world.write(`bird-${name}`)])}`);
      expect((await command.send(script([{ text: `bird-${name}` }]))).text).toBe(`bird-${name}`);
    }),
  );

  expect(names.filter((name) => world.exists(`bird-${name}`))).toEqual(['heron', 'stork', 'ibis']);
  for (const { messages } of world.model.requests) {
    expect(new Set(JSON.stringify(messages).match(/bird-[a-z]+/g)).size).toBe(1);
  }
});
