import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { checkTarget, compare, describeMachine, printRows, withTempDirectory } from './harness.mjs';
import { deltas, mixed, oneLine, writeStream } from './pipe/streams.mjs';
import { withRealCli } from './real-cli.mjs';

const CONTENDER = fileURLToPath(new URL('pipe/contender.mjs', import.meta.url));
const REPLAY_CLI = fileURLToPath(new URL('pipe/replay-cli.mjs', import.meta.url));

/** Prints every driver beside the SDK, and gives our row. */
async function race(title, { drivers = ['sdk', 'activecli'], task, target = {}, rounds, clock }) {
  const contenders = drivers.map((name) => ({ name, args: [CONTENDER, name, task, JSON.stringify(target)] }));
  const rows = await compare(contenders, { rounds });
  printRows(title, rows, clock);
  return rows.find(({ name }) => name === 'activecli');
}

console.log(`\nThe live pipe (${describeMachine()})`);
await withTempDirectory(async (cwd) => {
  const env = { PATH: process.env.PATH, HOME: cwd, STREAM: join(cwd, 'stream.jsonl') };
  const replay = async (title, lines, drivers = ['sdk', 'activecli', 'bare']) => {
    await writeStream(env.STREAM, lines);
    return race(title, { drivers, task: 'stream', target: { executable: REPLAY_CLI, cwd, env }, rounds: 21 });
  };
  checkTarget('CPU', (await replay('300k text deltas', deltas())).cpuRatio, 0.6, '×');
  checkTarget('CPU', (await replay('Large tool results and Korean text', mixed())).cpuRatio, 0.65, '×');
  const short = await replay('One line of 25 MB', oneLine(25), ['activecli']);
  const long = await replay('One line of 100 MB', oneLine(100), ['activecli']);
  checkTarget('CPU per byte beside 25 MB', long.cpuMs / 4 / short.cpuMs, 1.25, '×');
});

checkTarget('time', (await race('Import', { task: 'import', rounds: 61, clock: 'wall' })).wallRatio, 0.1, '×');

await withRealCli(async (target) => {
  for (const [title, task] of [
    ['Real CLI: start to first result', 'first-result'],
    ['Real CLI: a mode change and a turn', 'mode-change'],
  ]) {
    checkTarget('time', (await race(title, { task, target, rounds: 31, clock: 'wall' })).wallRatio, 1.1, '×');
  }
});
