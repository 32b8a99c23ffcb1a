// How long a host's unit test of one turn takes on fakeAgent. It needs no CLI, and no package but ours.
import { fileURLToPath } from 'node:url';
import { checkTarget, describeMachine, median, runOnce } from './harness.mjs';

const ROUNDS = 11;
const contender = { args: [fileURLToPath(new URL('fake/contender.mjs', import.meta.url))], env: { PATH: '' } };

const runs = [];
while (runs.length < ROUNDS) runs.push((await runOnce(contender)).result);

console.log(`\nA unit test of one turn on fakeAgent, the median of ${ROUNDS} processes (${describeMachine()})`);
for (const [label, from, to] of [
  ['the first test of a process', 0, 1],
  ['a later test', 1, Infinity],
]) {
  const figure = (clock) => median(runs.map((tests) => median(tests.slice(from, to).map((test) => test[clock]))));
  checkTarget(`${label} (${figure('cpuMs').toFixed(1)} ms of CPU)`, figure('wallMs'), 20, 'ms');
}
