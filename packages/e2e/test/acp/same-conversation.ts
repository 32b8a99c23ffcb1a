import { readLog, readUpdates } from '@activecli/events';
import type { Command } from '@activecli/session';
import { script } from '@activecli/testing';
import { expect } from 'vitest';
import { errorsOf } from '../support/observe.js';
import { conversationOf } from './items.js';

/**
 * Holds one conversation in `ask_before_edit` with a real agent, and checks that it reads the same live, from saved
 * events and from `history`.
 */
export async function expectSameConversation(command: Command, world, { writeFile, runCommand }) {
  const [live, saved, errors] = [[], [], errorsOf(command)];
  command.onUpdate((update) => live.push(update));
  command.subscribe((event) => saved.push(`${JSON.stringify(event)}\n`));
  command.onPermission(async (request) => {
    if (request.paths.includes(world.path('cut'))) await command.interrupt();
    return request.paths.includes(world.path('denied')) ? request.deny() : request.approve();
  });
  const write = (name: string) => writeFile(world.path(name), 'a line\n');
  await command.send(
    script([
      { thinking: 'Hmm.', text: 'I will write.', ...write('made') },
      runCommand('touch ran; exit 3'),
      { text: 'Both done.' },
    ]),
  );
  await command.send(script([write('denied'), { text: 'Refused.' }]));
  expect((await command.send(script([write('cut')]))).status).toBe('interrupted');

  const items = conversationOf(live);
  const calls = items.filter(({ type }) => type === 'tool_call');
  expect(['made', 'ran', 'denied', 'cut'].filter(world.exists)).toEqual(['made', 'ran']);
  expect(calls).toMatchObject([
    { name: write('').tool, status: 'succeeded', detail: { files: [{ path: world.path('made'), change: 'create' }] } },
    { name: runCommand('').tool, status: 'failed', detail: { command: 'touch ran; exit 3', exitCode: 3 } },
    { status: 'denied' },
    { status: 'interrupted' },
  ]);
  const readBack = [];
  for await (const update of readUpdates(readLog(saved.join('')))) readBack.push(update);
  expect(conversationOf(readBack)).toEqual(items);

  // Agents replay less than they showed: some leave out thinking, inputs or the calls that never ran.
  const outline = (list) =>
    list
      .filter(({ type }) => type !== 'thinking')
      .slice(0, 6)
      .map(({ id, text }) => text ?? id);
  const { pid } = command;
  expect(outline(conversationOf(await command.history()))).toEqual(outline(items));
  await command.send(script([write('denied'), { text: 'Still asking.' }]));
  expect([world.exists('denied'), command.pid, errors]).toEqual([false, pid, []]);
  expect(world.lastRequest()).toContain('Both done.');
  await command.stop();
  expect(outline(conversationOf(await command.history()))).toEqual(outline(items));
}
