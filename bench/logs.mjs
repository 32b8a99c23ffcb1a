import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { checkTarget, compare, describeMachine, median, printRows, runOnce, withTempDirectory } from './harness.mjs';
import { writeLog } from './logs/generate.mjs';

const CONTENDER = fileURLToPath(new URL('logs/contender.mjs', import.meta.url));

/** Ours beside the baseline, both given the path and perhaps the one type to keep. */
async function race(title, ...args) {
  const rows = await compare(
    [
      { name: 'readline + JSON.parse', args: [CONTENDER, 'readline', ...args] },
      { name: 'readLogFile', args: [CONTENDER, 'activecli', ...args] },
    ],
    { rounds: 7 },
  );
  printRows(title, rows);
  return rows[1];
}

console.log(`Reading logs (${describeMachine()})`);
await withTempDirectory(async (directory) => {
  const path = join(directory, 'log.jsonl');
  await writeLog(path, 200);
  const everything = await race('200 MB, every event', path);
  checkTarget('CPU', everything.cpuRatio, 0.6, '×');
  const filtered = await race('200 MB, only the results (2% of lines)', path, 'result');
  checkTarget('CPU', filtered.cpuRatio, 0.25, '×');

  const largePath = join(directory, 'large.jsonl');
  await writeLog(largePath, 2000);
  // The small log is read again beside each large read, so that a busy spell costs both alike.
  const rounds = [];
  for (let round = 0; round < 3; round++) {
    const small = await runOnce({ args: [CONTENDER, 'activecli', path] });
    const large = await runOnce({ args: [CONTENDER, 'activecli', largePath] });
    rounds.push({ rssMb: large.rssMb, growth: large.cpuMs / 10 / small.cpuMs });
  }
  console.log('\n2 GB, every event');
  checkTarget('peak RSS', Math.max(...rounds.map(({ rssMb }) => rssMb)), 150, 'MB');
  checkTarget('CPU per byte beside 200 MB', median(rounds.map(({ growth }) => growth)), 1.25, '×');
});

await import('./logs-usage.mjs');
await import('./logs-list.mjs');
