import { expect, it } from 'vitest';
import { bash } from '../support/claude.js';
import { policyWorld } from './world.js';

it('allows edits and refuses commands by default, and tells the model and the audit log why', async () => {
  const world = await policyWorld({ files: { 'dir/kept': 'kept' } });
  const edit = world.write('new.txt');
  const { status } = await world.runtime().play([edit, bash('rm -rf dir')]);

  expect(status).toBe('completed');
  expect([world.read('new.txt'), world.read('dir/kept')]).toEqual(['written', 'kept']);
  expect(world.decisions).toEqual([
    {
      toolUseId: expect.any(String),
      toolName: 'Write',
      input: edit.input,
      kind: 'edit',
      paths: [world.path('new.txt')],
      action: 'allow',
      category: 'fileEdit',
      reason: expect.stringContaining('fileEdit: auto'),
      permissionMode: 'acceptEdits',
    },
    expect.objectContaining({ toolName: 'Bash', action: 'cancel', category: 'bash' }),
  ]);
  expect(world.lastRequest()).toContain(world.decisions[1].reason);
});
