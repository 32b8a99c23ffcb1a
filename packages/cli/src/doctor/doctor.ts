import { type AdapterChoice, adapterFor } from '../agents/adapter.js';
import { inEmptyFolder } from '../agents/empty-folder.js';
import { AGENTS } from '../agents/names.js';
import { EXIT, UsageError } from '../exit.js';
import type { Output, Screen } from '../terminal/screen.js';
import { alignColumns, clip } from '../terminal/text.js';
import { type Checkup, checkUp } from './checkup.js';

export interface DoctorOptions extends AdapterChoice {
  readonly executable?: string;
  readonly timeout: number;
  readonly json?: boolean;
}

const PROBLEM_WIDTH = 500;

/** `activecli doctor`. */
export async function doctor(options: DoctorOptions, screen: Screen): Promise<void> {
  const { executable, timeout, json } = options;
  const isOne = (options.agent ?? options.adapter) !== undefined;
  if (executable !== undefined && !isOne) throw new UsageError('--executable needs --agent or --adapter.');
  const choices: AdapterChoice[] = isOne ? [options] : AGENTS.map((agent) => ({ agent }));
  const patients = await Promise.all(
    choices.map(async (choice) => {
      const builtIn = AGENTS.find((name) => name === choice.agent);
      // Only a built-in adapter is known to take this option. The folder is empty in any case.
      const adapter = await adapterFor(choice, { executable, ...(builtIn && { trustWorkspace: false }) });
      return { adapter, builtIn };
    }),
  );
  screen.setStatus('Asking the agents');
  const checkups = await inEmptyFolder((folder) =>
    Promise.all(patients.map((patient) => checkUp(patient, { folder, executable, timeoutMs: timeout * 1000 }))),
  );
  screen.setStatus(null);
  if (json) screen.out.line(JSON.stringify(checkups, null, 2));
  else printTable(checkups, screen.out);
  if (!checkups.some(({ isReady }) => isReady)) process.exitCode = EXIT.failed;
}

function printTable(checkups: readonly Checkup[], out: Output): void {
  const word = (answer: boolean | null): string => (answer === null ? 'unknown' : answer ? 'yes' : 'no');
  const rows = checkups.map(({ agent, isInstalled, version, isSupported, isSignedIn, path }) =>
    isInstalled
      ? [agent, 'yes', clip(version ?? 'unknown', 30), word(isSupported), word(isSignedIn), path ?? '']
      : [agent, 'no'],
  );
  const [heading, ...lines] = alignColumns([
    ['agent', 'installed', 'version', 'supported', 'signed in', 'path'],
    ...rows,
  ]);
  out.line(heading, 'bold');
  out.line(lines.join('\n'));
  if (checkups.some(({ problem }) => problem !== null)) out.line();
  for (const { agent, isInstalled, problem } of checkups) {
    if (problem !== null) out.line(`${agent}: ${clip(problem, PROBLEM_WIDTH)}`, isInstalled ? 'yellow' : 'dim');
  }
}
