import { script } from '@activecli/testing';
import { expect, it } from 'vitest';
import { copilotWorld } from '../../test/support/copilot.js';

it('rejects a compaction whose model call fails', async () => {
  const command = (await copilotWorld()).command();
  await command.send(script([{ text: 'earlier' }]));
  // The call that sums the conversation up carries this script, and so fails too.
  await expect(command.send(script([{ status: 400 }]))).rejects.toMatchObject({ code: 'turn_failed' });
  const notices = [];
  command.onUpdate(({ kind }) => notices.push(kind));

  await expect(command.compact()).rejects.toThrow('The compaction failed: 400');
  expect(notices).not.toContain('compaction');
});
