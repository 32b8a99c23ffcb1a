import { ActiveCliError } from '@activecli/session';
import type { Checks, ConformanceFixture } from '../fixture.js';
import { makesParallelCalls } from '../parallel-calls.js';
import { type Run, runSequence } from '../sequences/run-sequence.js';
import { Dice, describeStep, generateSequence, shorterThan } from '../sequences/steps.js';
import { modesOf } from '../subject.js';

const SEQUENCES = 3;
/** No step begins after this, so that the check takes under a minute with an agent that is slow to start. */
const STEPS_MS = 35_000;
const SHORTENING_MS = 60_000;

export const SEQUENCE_CHECKS: Checks = {
  async 'keeps the disk, the model and the view right through random sequences'(
    fixture: ConformanceFixture,
  ): Promise<void> {
    const { subject, report } = fixture;
    const seed = readSeed();
    const dice = new Dice(seed);
    const repertoire = {
      modes: modesOf(subject),
      canResume: subject.canResume !== false,
      hasShell: subject.runCommand !== undefined,
      hasParallelCalls: await makesParallelCalls(fixture),
    };
    const sequences = Array.from({ length: SEQUENCES }, () => generateSequence(dice, repertoire));
    const isTimeUp = after(STEPS_MS);
    let taken = 0;
    for (const steps of sequences) {
      const run = await runSequence(fixture, steps, isTimeUp);
      if (run.failure !== null) throw failureOf(seed, await shorten(fixture, run));
      taken += run.steps.length;
    }
    report.note(`${taken} of ${sequences.flat().length} steps of the seed ${seed}`);
  },
};

function readSeed(): number {
  const { ACTIVECLI_SEED: text = '1' } = process.env;
  if (/^\d{1,9}$/.test(text)) return Number(text);
  throw new ActiveCliError('invalid_option', 'ACTIVECLI_SEED must be a whole number of up to nine digits.');
}

/** Gives a test of whether that time has passed. */
function after(ms: number): () => boolean {
  const end = performance.now() + ms;
  return () => performance.now() > end;
}

/** Leaves out steps, calls and interrupts for as long as what is left still fails, and there is time. */
async function shorten(
  fixture: ConformanceFixture,
  run: Run,
  isTimeUp: () => boolean = after(SHORTENING_MS),
): Promise<Run> {
  for (const steps of shorterThan(run.steps)) {
    if (isTimeUp()) break;
    const shorter = await runSequence(fixture, steps, isTimeUp);
    if (shorter.failure !== null) return shorten(fixture, shorter, isTimeUp);
  }
  return run;
}

function failureOf(seed: number, { steps, failure }: Run): Error {
  const lines = steps.map((step, index) => `  ${index + 1}. ${describeStep(step)}`);
  const heading = `This shortened sequence fails. It begins in ask_before_edit, and ACTIVECLI_SEED=${seed} makes it again.`;
  return new Error([failure?.message, heading, ...lines].join('\n'), { cause: failure });
}
