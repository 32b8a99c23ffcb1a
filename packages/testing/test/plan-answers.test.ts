import { Command } from '@activecli/session';
import { expect, it } from 'vitest';
import { fakeAgent } from '../src/index.js';

it.each([
  [0, 'plan'],
  [1, 'auto_edit'],
  [2, 'bypass'],
])('goes by the answer that is returned, number %i of several that were made', async (chosen, mode) => {
  const command = new Command(fakeAgent([[{ plan: 'Do it.' }]]), { permissionMode: 'plan' });
  command.onPermission(
    (request) => [request.approve(), request.approveInto('auto-edit'), request.approveInto('bypass')][chosen],
  );
  await command.send('Plan it');
  await command.stop();
  expect(command.requestedMode.name).toBe(mode);
});
