import { readLog, readUpdates } from '@activecli/events';
import { script } from '@activecli/testing';
import { expect, test } from 'vitest';
import { geminiWorld, shell } from '../../test/support/gemini.js';
import { longSleep } from '../../test/support/processes.js';
import { lastingItems, outline } from '../../test/support/updates.js';

test('a conversation has the same items live, after JSON and captured', async () => {
  const world = await geminiWorld({ files: { notes: 'one\ntwo\n' } });
  const command = world.command({ permissionMode: 'ask_before_edit' });
  const [updates, events] = [[], []];
  command.onUpdate((update) => updates.push(update));
  command.subscribe((event) => events.push(`${JSON.stringify(event)}\n`));
  command.onPermission((request) => (request.paths[0]?.endsWith('refused') ? request.deny() : request.approve()));

  await command.send(
    script([
      { thinking: 'Edit it', text: 'Let me see', ...world.write('notes', 'one\n2\n') },
      world.write('refused'),
      shell('echo broken; exit 3'),
      { text: 'That is all' },
    ]),
  );
  const sleep = longSleep(world.root);
  const interrupted = command.send(script([shell(sleep.step.input.command)]));
  await sleep.pid();
  await command.interrupt();
  await interrupted;

  const live = await lastingItems(updates);
  expect(outline(live)).toEqual([
    'prompt',
    expect.stringMatching(/^thinking .*Edit it/s),
    'text Let me see',
    'edit succeeded',
    'edit denied',
    'execute failed',
    'text That is all',
    'prompt',
    'execute interrupted',
  ]);
  expect([world.read('notes'), world.exists('refused')]).toEqual(['one\n2\n', false]);
  expect(live[3].detail.files).toMatchObject([
    { path: world.path('notes'), diff: expect.stringContaining('-two\n+2\n') },
  ]);
  expect(live[5].detail).toMatchObject({ type: 'command', command: 'echo broken; exit 3', exitCode: 3 });

  expect(JSON.parse(JSON.stringify(updates))).toStrictEqual(updates);
  const saved = updates.map((update) => `${JSON.stringify(update)}\n`);
  expect(await lastingItems(readUpdates(readLog(saved)))).toEqual(live);
  // The protocol has no ids for prompts and text.
  const withoutIds = (items) => items.map(({ id: _, ...item }) => item);
  expect(withoutIds(await lastingItems(readUpdates(readLog(events))))).toEqual(withoutIds(live));
});

test('a command that has ended stays succeeded when the conversation is stopped right after', async () => {
  const world = await geminiWorld();
  const command = world.command({ permissionMode: 'ask_before_edit' });
  const updates = [];
  command.onUpdate((update) => updates.push(update));
  command.onPermission((request) => request.approve());
  for (const hold of ['first', 'second', 'third']) {
    const turn = command.send(script([shell('touch a'), shell('touch b'), { hold }]));
    await world.model.reached(hold);
    await command.stop();
    await turn;
  }

  const calls = outline(await lastingItems(updates)).filter((line) => line.startsWith('execute'));
  expect(calls).toEqual(Array(6).fill('execute succeeded'));
});
