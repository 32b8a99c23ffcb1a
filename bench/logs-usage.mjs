// `activecli log usage` beside ccusage. Give sizes in MB to run only those: node bench/logs-usage.mjs 200
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { appendFile, mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { checkTarget, describeMachine, median, withTempDirectory } from './harness.mjs';
import { ACTIVECLI, time } from './logs/time.mjs';
import { anotherCall, writeTranscripts } from './logs/transcripts.mjs';

const pathTo = (name) => fileURLToPath(new URL(name, import.meta.url));
const OURS = [ACTIVECLI, 'log', 'usage', '--json'];
const PEER = [pathTo('logs/node_modules/ccusage/src/cli.js'), 'claude', 'daily', '--offline', '--json'];
const SIZES = [
  { megabytes: 200, rounds: 15, targets: { wall: 1.3, cpu: 1.35, cached: 0.45 } },
  { megabytes: 2000, rounds: 5, targets: { wall: 1.05, cpu: 1.05, cached: 0.2, memory: 1 } },
];

/** Neither may win by doing less. */
function assertSameTotals(own, peer) {
  const [ours, { totals }] = [own, peer].map(({ stdout }) => JSON.parse(stdout));
  for (const [kind, count] of Object.entries(ours.usage)) assert.equal(count, totals[kind], kind);
  assert(Math.abs(ours.estimatedCostUsd / totals.totalCost - 1) < 1e-6, 'The costs differ.');
}

/** A first run with no cache, and a next run after one file grew. ccusage has no cache, so it runs once, in between. */
async function round(directory, paths, number) {
  const home = await mkdtemp(join(directory, 'home-'));
  const first = time(OURS, home, directory);
  await appendFile(paths[number], anotherCall(number));
  const peer = time(PEER, home, directory);
  const next = time(OURS, home, directory);
  assertSameTotals(next, peer);
  return { first, next, peer };
}

async function measureSize({ megabytes, rounds: count, targets }, directory) {
  const paths = await writeTranscripts(directory, megabytes);
  // Writing to the disk would otherwise go on beside the first rounds.
  execSync('sync');
  const rounds = [];
  for (let number = 0; number < Number(process.env.ROUNDS ?? count); number++) {
    rounds.push(await round(directory, paths, number));
  }
  const figure = (run, field) => median(rounds.map((each) => each[run][field]));
  const ratio = (run, field) => median(rounds.map((each) => each[run][field] / each.peer[field]));
  console.log(`\n${megabytes} MB in ${paths.length} files`);
  for (const [run, name] of Object.entries({ peer: 'ccusage', first: 'first run', next: 'next run' })) {
    const [cpu, wall] = ['cpu', 'wall'].map((field) => figure(run, field).toFixed(2).padStart(6));
    console.log(
      `  ${name.padEnd(9)} ${cpu} s cpu ${wall} s wall ${figure(run, 'rssMb').toFixed(0).padStart(4)} MB RSS`,
    );
  }
  checkTarget('first run, time', ratio('first', 'wall'), targets.wall, '×');
  checkTarget('first run, CPU', ratio('first', 'cpu'), targets.cpu, '×');
  checkTarget('next run, time', ratio('next', 'wall'), targets.cached, '×');
  if (targets.memory) checkTarget('first run, peak RSS', ratio('first', 'rssMb'), targets.memory, '×');
}

console.log(`\nlog usage beside ccusage (${describeMachine()})`);
execSync('npm install --silent --no-package-lock --no-audit --no-fund', { cwd: pathTo('logs'), stdio: 'inherit' });
const chosen = SIZES.filter(({ megabytes }) => process.argv.includes(String(megabytes)));
for (const size of chosen.length > 0 ? chosen : SIZES)
  await withTempDirectory((directory) => measureSize(size, directory));
