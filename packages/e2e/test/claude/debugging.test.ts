import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { script } from '@activecli/testing';
import { expect, it } from 'vitest';
import { claudeWorld } from '../support/claude.js';
import { answerAll, errorsOf, eventsOf } from '../support/observe.js';
import { isRunning } from '../support/processes.js';

it('a tap sees every line in both directions, the hidden ones too', async () => {
  const world = await claudeWorld();
  const lines = { sent: [], received: [] };
  const tap = (direction, text) => lines[direction]?.push(JSON.parse(text));
  const command = world.command({ permissionMode: 'ask_before_edit', tap });
  answerAll(command, 'approve');
  const events = await eventsOf(command.send(script([world.write('edit')])));

  expect(lines.sent.map(({ type, request }) => request?.subtype ?? type)).toEqual([
    ...['initialize', 'get_settings', 'user'],
    ...['get_hooks_listing', 'control_response', 'control_response'],
  ]);
  expect(lines.received).toEqual(expect.arrayContaining(events.map(({ raw }) => raw)));
  expect(lines.received.flatMap(({ request }) => request?.subtype ?? [])).toEqual(['hook_callback', 'can_use_tool']);
});

it('a tap that throws is reported, and the turn goes on', async () => {
  const command = (await claudeWorld()).command({ tap: (direction) => direction.missing.field });
  const errors = errorsOf(command);

  expect((await command.send('Hello')).status).toBe('completed');
  expect(new Set(errors.map(({ code }) => code))).toEqual(new Set(['callback_failed']));
});

it("a host's spawner can put a process in between, across a respawn", async () => {
  const world = await claudeWorld();
  const wrapper = fileURLToPath(new URL('../hosts/wrapper.mjs', import.meta.url));
  let stderr = '';
  const command = world.command({
    permissionMode: 'ask_before_edit',
    spawner: (executable, args, options) => spawn(process.execPath, [wrapper, executable, ...args], options),
    tap: (direction, text) => {
      if (direction === 'stderr') stderr += text;
    },
  });
  answerAll(command, 'approve');
  await command.send('The word is heron.');
  await command.stop();
  await command.send(script([world.write('edit')]));
  await command.stop();

  expect(world.exists('edit')).toBe(true);
  expect(world.lastRequest()).toContain('The word is heron.');
  expect([...stderr.matchAll(/wrapping (\d+)/g)].map(([, pid]) => isRunning(Number(pid)))).toEqual([false, false]);
});
