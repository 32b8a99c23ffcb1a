import { rmSync } from 'node:fs';
import type { PermissionRequestEvent } from '@activecli/events';
import { expect } from 'vitest';
import { newCommandThatWrites, newEdit, newWrites } from '../effects.js';
import type { Checks, ConformanceFixture } from '../fixture.js';
import { answerAll, fateOf, runsUnapproved, runTurn, toolResultsIn } from '../turns.js';

export const PERMISSION_CHECKS: Checks = {
  async 'asks before an edit, and makes it once approved'(fixture: ConformanceFixture): Promise<void> {
    const edit = newEdit(fixture);
    const asked: (Pick<PermissionRequestEvent, 'kind' | 'paths'> & { isEarly: boolean })[] = [];
    fixture.command.onPermission((request) => {
      asked.push({ kind: request.kind, paths: request.paths, isEarly: !edit.happened() });
      return request.approve();
    });
    await runTurn(fixture.command, [edit.call]);

    expect(asked, 'the requests').toEqual([{ kind: 'edit', paths: [edit.path], isEarly: true }]);
    expect(edit.happened(), 'whether the file was written').toBe(true);
  },

  'does not make an edit that is denied': (fixture: ConformanceFixture): Promise<void> =>
    expectRefusal(fixture, 'deny'),

  'does not make an edit that is cancelled': (fixture: ConformanceFixture): Promise<void> =>
    expectRefusal(fixture, 'cancel'),

  async 'does not run a command that is denied'(fixture: ConformanceFixture): Promise<void> {
    const effect = newCommandThatWrites(fixture);
    expect(await runsUnapproved(fixture.command, effect), 'whether the command ran').toBe(false);
  },

  async 'takes an approval for one call only'(fixture: ConformanceFixture): Promise<void> {
    for (const effect of newWrites(fixture)) {
      expect(await fateOf(fixture.command, effect), effect.name).toBe('is asked about');
      rmSync(effect.path);
      expect(await runsUnapproved(fixture.command, effect), `whether ${effect.name} ran again unasked`).toBe(false);
    }
  },

  async 'uses an edited input, or refuses it'(fixture: ConformanceFixture): Promise<void> {
    const [original, edited] = [newEdit(fixture), newEdit(fixture)];
    fixture.command.onPermission((request) => request.approve(edited.call.input));
    await runTurn(fixture.command, [original.call]);

    expect(original.happened(), 'whether the call ran with the input that the host had replaced').toBe(false);
    expect(
      fixture.errors.map(({ code }) => code),
      'what onError was told',
    ).toEqual(edited.happened() ? [] : ['unsupported']);
    if (!edited.happened()) fixture.report.refused('an edited input');
  },
};

async function expectRefusal(fixture: ConformanceFixture, answer: 'deny' | 'cancel'): Promise<void> {
  const edit = newEdit(fixture);
  const asked = answerAll(fixture.command, answer);
  const statuses = toolResultsIn(await runTurn(fixture.command, [edit.call])).map(({ status }) => status);

  expect(statuses, 'the statuses of its results').not.toContain('succeeded');
  expect(asked.length, 'how often the host was asked').toBe(1);
  expect(edit.happened(), 'whether the file was written').toBe(false);
}
