import { afterAll, afterEach, beforeAll, describe, it } from 'vitest';
import { Bench } from './bench.js';
import type { Checks } from './check.js';
import { ENDING_CHECKS } from './ending-checks.js';
import { modeChecks } from './mode-checks.js';
import { PERMISSION_CHECKS } from './permission-checks.js';
import { resumeChecks } from './resume-checks.js';
import { type ConformanceSubject, modesOf } from './subject.js';
import { TURN_CHECKS } from './turn-checks.js';

/** Only a hang reaches it. A check may start a slow CLI three times. */
const TIMEOUT_MS = 180_000;

/**
 * Adds the tests of whether an adapter keeps ActiveCli's promises. Call it at the top of a vitest file. They run the
 * real CLI in a temporary home with an environment built from nothing, and judge by files and by what the model got.
 *
 * @throws `invalid_option` if `modes` lacks `ask_before_edit`, or has a name that is no mode's.
 */
export function describeConformance(subject: ConformanceSubject): void {
  const { canResume = true } = subject;
  const checks: Checks = {
    ...TURN_CHECKS,
    ...PERMISSION_CHECKS,
    ...modeChecks(modesOf(subject), canResume),
    ...ENDING_CHECKS,
    ...resumeChecks(canResume),
  };
  describe(subject.adapter.name, { concurrent: false, timeout: TIMEOUT_MS }, () => {
    let bench: Bench | undefined;
    beforeAll(async () => {
      bench = new Bench(subject, await subject.startModel());
    }, TIMEOUT_MS);
    afterEach(({ task }) => bench?.tidy(task.result?.state === 'fail'), TIMEOUT_MS);
    afterAll(() => bench?.close(), TIMEOUT_MS);
    for (const [name, check] of Object.entries(checks)) it(name, () => check(bench as Bench));
  });
}
