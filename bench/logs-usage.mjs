// `activecli log usage` beside ccusage. Give sizes in MB to run only those: node bench/logs-usage.mjs 200
import assert from 'node:assert/strict';
import { execFile, execSync } from 'node:child_process';
import { appendFile, mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { checkTarget, describeMachine, median, withTempDirectory } from './harness.mjs';
import { anotherStep, writeTranscripts } from './logs/transcripts.mjs';

const pathTo = (name) => fileURLToPath(new URL(name, import.meta.url));
const OURS = [pathTo('../packages/cli/bin/activecli.js'), 'log', 'usage', '--json'];
const PEER = [pathTo('logs/node_modules/ccusage/src/cli.js'), 'claude', 'daily', '--offline', '--json'];
const SIZES = [
  { megabytes: 200, files: 300, rounds: 5 },
  { megabytes: 2000, files: 600, rounds: 3 },
];

/** Runs a whole command under GNU time, since ccusage does its work in a native child process. */
async function time(args, home, configDirectory) {
  const env = { HOME: home, CLAUDE_CONFIG_DIR: configDirectory, TZ: 'UTC' };
  const command = ['-f', '%U %S %e %M', process.execPath, ...args];
  const { stdout, stderr } = await promisify(execFile)('/usr/bin/time', command, { env, maxBuffer: 2 ** 26 });
  const [user, system, wall, kilobytes] = stderr.trimEnd().split('\n').at(-1).split(' ').map(Number);
  return { cpu: user + system, wall, rssMb: kilobytes / 1024, report: JSON.parse(stdout) };
}

/** Neither may win by doing less. */
function assertSameTotals({ report: ours }, { report: { totals } }) {
  for (const [kind, count] of Object.entries(ours.usage)) assert.equal(count, totals[kind], kind);
  assert(Math.abs(ours.estimatedCostUsd / totals.totalCost - 1) < 1e-6, 'The costs differ.');
}

/** A first run with no cache, and a next run after one file grew. ccusage has no cache, so it runs once, in between. */
async function round(directory, paths, number) {
  const home = await mkdtemp(join(directory, 'home-'));
  const first = await time(OURS, home, directory);
  await appendFile(paths[number], anotherStep(number));
  const peer = await time(PEER, home, directory);
  const next = await time(OURS, home, directory);
  assertSameTotals(next, peer);
  return { first, next, peer };
}

async function measureSize({ megabytes, files, rounds: count }, directory) {
  const paths = await writeTranscripts(directory, megabytes, files);
  const rounds = [];
  for (let number = 0; number < Number(process.env.ROUNDS ?? count); number++) {
    rounds.push(await round(directory, paths, number));
  }
  const figure = (run, field) => median(rounds.map((each) => each[run][field]));
  const ratio = (run, field) => median(rounds.map((each) => each[run][field] / each.peer[field]));
  console.log(`\n${megabytes} MB in ${files} files`);
  for (const [run, name] of Object.entries({ peer: 'ccusage', first: 'first run', next: 'next run' })) {
    const [cpu, wall] = ['cpu', 'wall'].map((field) => figure(run, field).toFixed(2).padStart(6));
    console.log(
      `  ${name.padEnd(9)} ${cpu} s cpu ${wall} s wall ${figure(run, 'rssMb').toFixed(0).padStart(4)} MB RSS`,
    );
  }
  checkTarget('first run, CPU', ratio('first', 'cpu'), 1, '×');
  checkTarget('first run, peak RSS', ratio('first', 'rssMb'), 1.5, '×');
  if (megabytes === 2000) checkTarget('next run, wall time', ratio('next', 'wall'), 0.25, '×');
  return figure('first', 'cpu') / megabytes;
}

console.log(`\nlog usage beside ccusage (${describeMachine()})`);
execSync('npm install --silent --no-package-lock --no-audit --no-fund', { cwd: pathTo('logs'), stdio: 'inherit' });
const chosen = SIZES.filter(({ megabytes }) => process.argv.includes(String(megabytes)));
const cpuPerMegabyte = [];
for (const size of chosen.length > 0 ? chosen : SIZES) {
  cpuPerMegabyte.push(await withTempDirectory((directory) => measureSize(size, directory)));
}
if (cpuPerMegabyte.length === 2)
  checkTarget('CPU per byte beside 200 MB', cpuPerMegabyte[1] / cpuPerMegabyte[0], 1.25, '×');
