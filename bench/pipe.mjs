import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { checkTarget, compare, describeMachine, printRows, withTempDirectory } from './harness.mjs';
import { deltas, mixed, oneLine, writeStream } from './pipe/streams.mjs';
import { withRealCli } from './real-cli.mjs';

const CONTENDER = fileURLToPath(new URL('pipe/contender.mjs', import.meta.url));
const VIEW = fileURLToPath(new URL('pipe/view.mjs', import.meta.url));
const REPLAY_CLI = fileURLToPath(new URL('pipe/replay-cli.mjs', import.meta.url));

/** Prints every driver beside the SDK, and gives the rows by name. */
async function race(title, { drivers = ['sdk', 'activecli'], task, target = {}, rounds, clock }) {
  const contenders = drivers.map((name) => ({ name, args: [CONTENDER, name, task, JSON.stringify(target)] }));
  const rows = await compare(contenders, { rounds });
  printRows(title, rows, clock);
  return Object.fromEntries(rows.map((row) => [row.name, row]));
}

console.log(`\nThe live pipe (${describeMachine()})`);
await withTempDirectory(async (cwd) => {
  const env = { PATH: process.env.PATH, HOME: cwd, STREAM: join(cwd, 'stream.jsonl') };
  const replay = async (title, lines, drivers = ['sdk', 'activecli', 'view', 'bare']) => {
    await writeStream(env.STREAM, lines);
    return race(title, { drivers, task: 'stream', target: { executable: REPLAY_CLI, cwd, env }, rounds: 21 });
  };
  const words = await replay('300k text deltas', deltas());
  checkTarget('CPU of subscribe', words.activecli.cpuRatio, 0.6, '×');
  checkTarget('CPU of onUpdate into a view', words.view.cpuRatio, 0.9, '×');
  const tools = await replay('Large tool results and Korean text', mixed());
  checkTarget('CPU of subscribe beside the bare loop', tools.activecli.cpuRatio / tools.bare.cpuRatio, 1.2, '×');
  checkTarget('CPU of onUpdate into a view', tools.view.cpuRatio, 0.9, '×');
  const short = await replay('One line of 25 MB', oneLine(25), ['activecli']);
  const long = await replay('One line of 100 MB', oneLine(100), ['activecli']);
  checkTarget('CPU per byte beside 25 MB', long.activecli.cpuMs / 4 / short.activecli.cpuMs, 1.25, '×');
});

const sizes = [10_000, 100_000].map((count) => ({ name: `${count} items`, args: [VIEW, String(count)] }));
const applied = await compare(sizes, { rounds: 11 });
printRows('A million updates applied to a view', applied);
checkTarget('CPU at 100,000 items', applied[1].cpuRatio, 1.5, '×');

const imports = await race('Import', { task: 'import', rounds: 61, clock: 'wall' });
checkTarget('time', imports.activecli.wallRatio, 0.2, '×');

await withRealCli(async (target) => {
  for (const [title, task] of [
    ['Real CLI: start to first result', 'first-result'],
    ['Real CLI: a mode change and a turn', 'mode-change'],
  ]) {
    checkTarget('time', (await race(title, { task, target, rounds: 31, clock: 'wall' })).activecli.wallRatio, 1.1, '×');
  }
});
