import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { checkTarget, compare, describeMachine, printRows, runOnce, withTempDirectory } from './harness.mjs';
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

  await writeLog(path, 2000);
  const large = await runOnce({ args: [CONTENDER, 'activecli', path] });
  console.log('\n2 GB, every event');
  checkTarget('peak RSS', large.rssMb, 150, 'MB');
  checkTarget('CPU per byte beside 200 MB', large.cpuMs / 10 / everything.cpuMs, 1.25, '×');
});
