import type { Command } from '@activecli/session';
import { expect } from 'vitest';
import { type ScriptStep, script } from '../model/script.js';
import type { ConformanceFixture } from './fixture.js';
import { need } from './not-checked.js';
import { runTurn, toolResultsIn } from './turns.js';

/** Has a subagent take the steps. Resolves once the turn has ended and the subagent has told its model the results. */
export async function delegate(
  fixture: ConformanceFixture,
  command: Command,
  [first, ...rest]: readonly ScriptStep[],
): Promise<void> {
  const { subject, model } = fixture;
  const [before, after] = [fixture.word(), fixture.word()];
  let hasStarted = false;
  void model.reached(before).then(() => {
    hasStarted = true;
  });
  model.release(before);
  model.release(after);
  const prompt = script([{ ...first, hold: before }, ...rest, { hold: after, text: 'Done.' }]);
  const [result] = toolResultsIn(await runTurn(command, [need(subject, 'startSubagent')(prompt)]));
  if (!hasStarted && result !== undefined) {
    expect(result.status, `the call that starts the subagent (${result.text})`).toBe('succeeded');
  }
  await model.reached(after);
}

/** As `delegate`, and fails if the subagent does not get to its end. */
export async function expectDelegated(
  fixture: ConformanceFixture,
  command: Command,
  steps: readonly ScriptStep[],
): Promise<void> {
  expect(await fixture.happensInTime(delegate(fixture, command, steps)), 'whether the subagent went on').toBe(true);
}
