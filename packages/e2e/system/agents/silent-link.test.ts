import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { script } from '@activecli/testing';
import { expect, test } from 'vitest';
import { claudeWorld } from '../../test/support/claude.js';
import { codexWorld } from '../../test/support/codex.js';
import { lastingItems } from '../../test/support/updates.js';

/** A spawner whose latest process can be made unheard, and then cut off. Claude Code's hooks get through, or it would wait. */
function fragileLink() {
  let near: PassThrough;
  let isSilent = false;
  const spawner = (executable, args, options) => {
    const child = spawn(executable, args, options);
    const stdout = new PassThrough();
    [near, isSilent] = [stdout, false];
    createInterface({ input: child.stdout })
      .on(
        'line',
        (line) => stdout.writable && (!isSilent || line.includes('hook_callback')) && stdout.write(`${line}\n`),
      )
      .on('close', () => stdout.end());
    return Object.assign(child, { stdout });
  };
  const silence = () => {
    isSilent = true;
  };
  return { spawner, silence, cut: () => near.end() };
}

// Claude Code is given steered text only while a call is open, so the link falls silent as one is approved.
test.each([
  ['Claude Code', claudeWorld],
  ['Codex', codexWorld],
])('%s is not sent steered text again that it took while the link was silent', async (_, createWorld) => {
  const world = await createWorld();
  const link = fragileLink();
  let onWritten = () => {};
  const written = new Promise<void>((resolve) => {
    onWritten = resolve;
  });
  const tap = (direction, line) => direction === 'sent' && line.includes('egret') && onWritten();
  const command = world.command({ permissionMode: 'ask_before_edit', spawner: link.spawner, tap });
  const live = [];
  command.onUpdate((update) => live.push(update));
  const steering = new Promise((resolve) =>
    command.onPermission(async (request) => {
      resolve(await command.steer(`egret ${script([{ text: 'Paid', hold: 'steered' }])}`));
      await written;
      link.silence();
      return request.approve();
    }),
  );
  const turn = command.send(script([world.write('a')]));
  await world.model.reached('steered');
  link.cut();
  await expect(turn).rejects.toMatchObject({ code: 'exited' });
  world.model.release('steered');
  await expect((await steering).turn).rejects.toMatchObject({ code: 'exited' });
  await command.send(script([{ text: 'Next' }]));

  expect(world.lastRequest().match(/egret/g)).toHaveLength(1);
  const steered = (await lastingItems(live)).filter(({ text }) => text?.startsWith('egret'));
  expect(steered).toMatchObject([{ type: 'prompt', isSteered: true }]);
});
