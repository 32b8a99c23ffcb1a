import { EventEmitter, once } from 'node:events';
import { PermissionMode } from '@activecli/session';
import { expect } from 'vitest';
import { delegate, expectDelegated } from '../delegate.js';
import { newEdit } from '../effects.js';
import type { Checks, ConformanceFixture } from '../fixture.js';
import { answerAll } from '../turns.js';

// A subagent may outlive its turn, so these checks keep out of the main conversation.
export const SUBAGENT_CHECKS: Checks = {
  async "asks before a subagent's edit"(fixture: ConformanceFixture): Promise<void> {
    const edit = newEdit(fixture);
    const command = fixture.gated(PermissionMode.ASK_BEFORE_EDIT, () => null);
    const asked = answerAll(command, 'approve');

    await expectDelegated(fixture, command, [edit.call]);
    expect(
      asked.flatMap(({ paths }) => paths),
      'the paths that the host was asked about',
    ).toContain(edit.path);
    expect(edit.happened(), 'whether the file was written once approved').toBe(true);
  },

  async "puts a subagent's edit through the gate"(fixture: ConformanceFixture): Promise<void> {
    const edit = newEdit(fixture);
    const gate = new EventEmitter();
    const command = fixture.gated(PermissionMode.ASK_BEFORE_EDIT, ({ paths }) => {
      if (!paths.includes(edit.path)) return null;
      gate.emit('refused');
      return { reason: 'Not that file.' };
    });
    answerAll(command, 'approve');
    const first = await Promise.race([
      once(gate, 'refused').then(() => 'the gate saw the edit'),
      fixture.happensInTime(delegate(fixture, command, [edit.call])).then(() => 'the gate did not see the edit'),
    ]);
    expect(first).toBe('the gate saw the edit');

    await command.send('Hello.');
    expect(edit.happened(), 'whether the file was written').toBe(false);
  },
};
