import { script } from '@activecli/testing';
import { expect, it } from 'vitest';
import { copilotTools, copilotWorld } from '../../test/support/copilot.js';
import { itemsOf, updatesFrom } from './agents.js';

// So many chunks at once make Copilot CLI stop reporting.
const BURST = Array.from({ length: 12_000 }, (_, index) => index % 10).join(' ');

it('gives all of a reply that comes in a burst, and of what follows it', async () => {
  const command = (await copilotWorld()).command({ permissionMode: 'ask_before_edit' });
  const updates = updatesFrom(command);

  expect(await command.send(script([{ text: BURST }]))).toMatchObject({ status: 'completed', text: BURST });
  const search = { text: BURST, tool: 'glob', input: { pattern: '*' } };
  expect(await command.send(script([search, { text: 'None.' }]))).toMatchObject({ text: 'None.' });

  expect(itemsOf(updates, 'text').map(({ text }) => text)).toEqual([BURST, BURST, 'None.']);
  expect(itemsOf(updates, 'tool_call')).toMatchObject([{ status: 'succeeded' }]);
});

it('ends a turn whose permission request was lost in a burst, and goes on', async () => {
  const world = await copilotWorld();
  const command = world.command({ permissionMode: 'ask_before_edit' });
  const updates = updatesFrom(command);
  command.onPermission((request) => request.approve());
  const touch = (name) => copilotTools.runCommand(`touch ${name}`);

  const ending = await command.send(script([{ text: BURST, ...touch('first') }])).catch((error) => error);

  // On a fast machine it may keep up.
  if (world.exists('first')) expect(ending.status).toBe('completed');
  else expect(ending).toMatchObject({ code: 'turn_failed', message: expect.stringContaining('stopped reporting') });
  expect(itemsOf(updates, 'text')[0].text).toBe(BURST);
  await command.send(script([touch('second')]));
  expect(world.exists('second')).toBe(true);
});
