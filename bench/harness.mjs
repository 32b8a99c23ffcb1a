import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual, promisify } from 'node:util';

/**
 * Runs each contender in a fresh process, round after round, so that a busy spell costs them all alike.
 * A contender is `{ name, args, env? }`: the arguments to `node` of a script that calls `measure`.
 * The first is the baseline. Every `result` must equal the baseline's, so that none wins by doing less.
 *
 * Gives one row per contender: the medians of `cpuMs`, `wallMs` and `rssMb`, and `cpuRatio` and `wallRatio`,
 * the medians of its ratios to the baseline within each round.
 */
export async function compare(contenders, { rounds = 5 } = {}) {
  const runs = contenders.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (let step = 0; step < contenders.length; step++) {
      const index = (round + step) % contenders.length;
      runs[index].push(await runOnce(contenders[index]));
    }
  }
  const [baseline] = runs;
  return contenders.map(({ name }, index) => {
    const own = runs[index];
    const wrong = own.find(({ result }) => !isDeepStrictEqual(result, baseline[0].result));
    if (wrong)
      throw new Error(`${name} gave ${JSON.stringify(wrong.result)}, not ${JSON.stringify(baseline[0].result)}`);
    return {
      name,
      cpuMs: median(own.map((run) => run.cpuMs)),
      wallMs: median(own.map((run) => run.wallMs)),
      rssMb: median(own.map((run) => run.rssMb)),
      cpuRatio: median(own.map((run, round) => run.cpuMs / baseline[round].cpuMs)),
      wallRatio: median(own.map((run, round) => run.wallMs / baseline[round].wallMs)),
    };
  });
}

/** Runs one contender in a fresh process, and gives what it passed to `measure`. */
export async function runOnce({ args, env }) {
  const { stdout } = await promisify(execFile)(process.execPath, args, { env });
  return JSON.parse(stdout.trimEnd().split('\n').at(-1));
}

/** The middle value. */
export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Prints the rows of {@link compare} as a table, by `cpu` or `wall` time. */
export function printRows(title, rows, clock = 'cpu') {
  const width = Math.max(...rows.map(({ name }) => name.length));
  console.log(`\n${title}`);
  for (const { name, rssMb, [`${clock}Ms`]: ms, [`${clock}Ratio`]: ratio } of rows) {
    const figures = `${ms.toFixed(0).padStart(6)} ms ${clock}  ${ratio.toFixed(2)} ×  ${rssMb.toFixed(0).padStart(4)} MB RSS`;
    console.log(`  ${name.padEnd(width)} ${figures}`);
  }
}

/** Prints a figure beside its upper limit. A miss makes the process exit with 1 once it has finished. */
export function checkTarget(label, value, limit, unit) {
  const met = value <= limit;
  console.log(`  ${met ? 'met   ' : 'MISSED'} ${label}: ${Number(value.toPrecision(3))} ${unit} (at most ${limit})`);
  if (!met) process.exitCode = 1;
}

/** The Node version and the processor, to print beside the figures. */
export function describeMachine() {
  return `Node ${process.versions.node}, ${process.platform}, ${cpus()[0]?.model ?? process.arch}`;
}

/** Calls `work` with a new directory, and removes the directory afterwards. */
export async function withTempDirectory(work) {
  const directory = await mkdtemp(join(tmpdir(), 'activecli-bench-'));
  try {
    return await work(directory);
  } finally {
    await rm(directory, { recursive: true, force: true });
  }
}

/** The processes that have the folder in their arguments or their environment: workers, CLIs and their reapers. */
export function processesUsing(folder) {
  const mentions = (pid, file) => {
    try {
      return readFileSync(`/proc/${pid}/${file}`, 'latin1').includes(folder);
    } catch {
      return false;
    }
  };
  return readdirSync('/proc').filter(
    (pid) => /^\d+$/.test(pid) && (mentions(pid, 'cmdline') || mentions(pid, 'environ')),
  );
}

/** A process's resident memory, and the CPU time that it has used itself. Linux only. */
export function usageOf(pid) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 13);
  const [, kilobytes = 0] = /VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8')) ?? [];
  return { rssMb: kilobytes / 1024, cpuMs: (Number(user) + Number(system)) * 10 };
}

/** The size of all the files below a folder, in kilobytes. */
export function kilobytesIn(folder) {
  const entries = readdirSync(folder, { recursive: true }).map((name) => statSync(join(folder, name)));
  return entries.reduce((sum, entry) => sum + (entry.isFile() ? entry.size : 0), 0) / 1000;
}
