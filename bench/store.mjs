// Whether a save costs what is new: the host's CPU time for a late turn beside an early one, on Codex with a store.
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { startScriptedResponsesApi } from '../packages/testing/dist/index.js';
import { checkTarget, describeMachine, median, runOnce, withTempDirectory } from './harness.mjs';

const CODEX = fileURLToPath(new URL('../packages/e2e/node_modules/@openai/codex/bin/codex.js', import.meta.url));
const CONTENDER = fileURLToPath(new URL('store/contender.mjs', import.meta.url));
const [EARLY, LATE] = [20, 200];
/** One turn takes a few milliseconds, so each figure is the median of the turns this near to it. */
const SPREAD = 5;
const ROUNDS = 3;

/** The model runs in this process, since its own work grows with the conversation. */
async function measureRound(home) {
  const model = await startScriptedResponsesApi();
  try {
    const workingDirectory = join(home, 'work');
    await mkdir(workingDirectory);
    const options = { workingDirectory, env: model.env(home), inheritEnv: false, permissionMode: 'auto_edit' };
    const task = { executable: CODEX, options, folder: join(home, 'store'), turns: LATE + SPREAD, warmUpTurns: 100 };
    const { cpuMs, storedTurns } = await runOnce({ args: [CONTENDER, JSON.stringify(task)] });
    if (storedTurns !== task.turns) throw new Error(`The store has ${storedTurns} turns, not ${task.turns}.`);
    return [EARLY, LATE].map((turn) => median(cpuMs.slice(turn - 1 - SPREAD, turn + SPREAD)));
  } finally {
    await model.close();
  }
}

console.log(`\nThe host's CPU for a turn on Codex with fileStore (${describeMachine()})`);
const ratios = [];
while (ratios.length < ROUNDS) {
  const [early, late] = await withTempDirectory(measureRound);
  console.log(`  turn ${EARLY}: ${early.toFixed(1)} ms, turn ${LATE}: ${late.toFixed(1)} ms`);
  ratios.push(late / early);
}
checkTarget(`turn ${LATE} beside turn ${EARLY}`, median(ratios), 1.5, '×');
