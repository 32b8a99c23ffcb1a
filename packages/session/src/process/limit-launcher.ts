import { readFileSync } from 'node:fs';
import type { ProcessExit } from '../errors.js';
import type { SpawnerOptions } from '../options/spawner.js';
import { findExecutable, firstExecutable } from './find-executable.js';
import type { Launch } from './launch.js';
import { ProcessMarker } from './process-marker.js';

type CommandLine = Pick<Launch, 'executable' | 'args'>;

/** Variables that dash, bash or BusyBox set or drop as they start. */
const SHELL_VARIABLES = ['_', 'IFS', 'OLDPWD', 'OPTIND', 'PATH', 'PPID', 'PS1', 'PS2', 'PS4', 'PWD', 'SHLVL'];

/**
 * The command line that runs the CLI with the marker in its limit on file locks, which Node can't set. A launcher sets
 * it and then becomes the CLI, which keeps its pid, arguments and environment.
 */
export function withMarkerLimit(cli: CommandLine, options: SpawnerOptions, marker: ProcessMarker): CommandLine {
  // A CLI that can't be run is spawned as it is, so that Node says why.
  if (!canSetLimit() || findExecutable(cli.executable, options) === undefined) return cli;
  const command = [cli.executable, ...cli.args];
  const prlimit = firstExecutable(['/usr/bin/prlimit', '/bin/prlimit']);
  if (prlimit !== undefined) return { executable: prlimit, args: [`--locks=${marker.id}:`, '--', ...command] };
  // `env` would take such a name for a variable.
  if (cli.executable.includes('=')) return cli;
  const script = `${ProcessMarker.shellFunctions}set_marker_limit "$0"; exec /usr/bin/env "$@"`;
  return { executable: '/bin/sh', args: ['-c', script, marker.id, ...undoShellChanges(options.env), ...command] };
}

/** Whether the launcher ran but could not become the CLI, as happens when a script's interpreter is missing. */
export function isLauncherFailure({ exitCode, stderr }: ProcessExit, executable: string): boolean {
  const isFromLauncher = /^(prlimit|env|\/usr\/bin\/env): /.test(stderr) && stderr.includes(executable);
  return isFromLauncher && (exitCode === 126 || exitCode === 127);
}

function canSetLimit(): boolean {
  try {
    return /^Max file locks +\S+ +unlimited/m.test(readFileSync('/proc/self/limits', 'utf8'));
  } catch {
    return false;
  }
}

/** Arguments for `env` that restore a shell's own variables, and those whose names a shell can't hold. */
function undoShellChanges(env: SpawnerOptions['env']): string[] {
  const restored = Object.entries(env).filter(
    ([name, value]) => value !== undefined && (SHELL_VARIABLES.includes(name) || !/^[a-z_]\w*$/i.test(name)),
  );
  return [...SHELL_VARIABLES.flatMap((name) => ['-u', name]), '--', ...restored.map((entry) => entry.join('='))];
}
