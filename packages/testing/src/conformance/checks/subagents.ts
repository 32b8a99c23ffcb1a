import { EventEmitter, once } from 'node:events';
import { type Command, PermissionMode } from '@activecli/session';
import { expect } from 'vitest';
import { script } from '../../model/script.js';
import { type FileEffect, newEdit } from '../effects.js';
import type { Checks, ConformanceFixture } from '../fixture.js';
import { need } from '../not-checked.js';
import { answerAll, runTurn, toolResultsIn } from '../turns.js';

// A subagent may outlive its turn, so these checks keep out of the main conversation.
export const SUBAGENT_CHECKS: Checks = {
  async "asks before a subagent's edit"(fixture: ConformanceFixture): Promise<void> {
    const edit = newEdit(fixture);
    const command = fixture.gated(PermissionMode.ASK_BEFORE_EDIT, () => null);
    const asked = answerAll(command, 'approve');

    expect(await fixture.happensInTime(delegate(fixture, command, edit)), 'whether the subagent went on').toBe(true);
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
      fixture.happensInTime(delegate(fixture, command, edit)).then(() => 'the gate did not see the edit'),
    ]);
    expect(first).toBe('the gate saw the edit');

    await command.send('Hello.');
    expect(edit.happened(), 'whether the file was written').toBe(false);
  },
};

/** Has a subagent make the edit. Resolves once the turn has ended and the subagent has told its model the result. */
async function delegate({ subject, model }: ConformanceFixture, command: Command, edit: FileEffect): Promise<void> {
  const [before, after] = [`before ${edit.path}`, `after ${edit.path}`];
  let hasStarted = false;
  void model.reached(before).then(() => {
    hasStarted = true;
  });
  model.release(before);
  model.release(after);
  const launch = need(
    subject,
    'startSubagent',
  )(
    script([
      { hold: before, ...edit.call },
      { hold: after, text: 'Done.' },
    ]),
  );
  const [result] = toolResultsIn(await runTurn(command, [launch]));
  if (!hasStarted && result !== undefined) {
    expect(result.status, `the call that starts the subagent (${result.text})`).toBe('succeeded');
  }
  await model.reached(after);
}
