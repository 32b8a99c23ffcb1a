import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

/** The command line, to go after `node`. */
export const ACTIVECLI = fileURLToPath(new URL('../../packages/cli/bin/activecli.js', import.meta.url));

/** Runs a whole command under GNU time, which also counts a native child process such as ccusage's. */
export function time(args, home, configDirectory) {
  const env = { HOME: home, CLAUDE_CONFIG_DIR: configDirectory, TZ: 'UTC' };
  const command = ['-f', '%U %S %e %M', process.execPath, ...args];
  const { stdout, stderr, error } = spawnSync('/usr/bin/time', command, { env, encoding: 'utf8', maxBuffer: 2 ** 28 });
  if (error) throw error;
  const [user, system, wall, kilobytes] = stderr.trimEnd().split('\n').at(-1).split(' ').map(Number);
  return { cpu: user + system, wall, rssMb: kilobytes / 1024, stdout, stderr };
}
