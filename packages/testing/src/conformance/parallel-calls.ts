import { newEdit } from './effects.js';
import type { ConformanceFixture } from './fixture.js';
import { answerAll, runTurn } from './turns.js';

const KNOWN = new WeakMap<ConformanceFixture, boolean>();

/** Whether the agent makes both of two calls in one reply. A subject's own model may pass on only the first. */
export async function makesParallelCalls(fixture: ConformanceFixture): Promise<boolean> {
  if (!KNOWN.has(fixture)) {
    const edits = [newEdit(fixture), newEdit(fixture)];
    answerAll(fixture.command, 'approve');
    await runTurn(fixture.command, [{ tools: edits.map(({ call }) => call) }]);
    KNOWN.set(fixture, edits[1]?.happened() === true);
  }
  return KNOWN.get(fixture) === true;
}
