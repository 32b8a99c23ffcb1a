import { once } from 'node:events';
import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fakeCli } from '@activecli/testing';
import { onTestFinished } from 'vitest';
import { startHost } from './host-process.js';
import { isRunning } from './processes.js';
import { scratchFolder, writeFiles } from './scratch.js';

/** Shell lines that each leave a process behind in another way, and add its pid to the file `pids`. */
export const LEFTOVERS = [
  `(trap '' TERM; exec sleep 300) >/dev/null 2>&1 & echo $! >> pids`,
  `setsid sleep 300 >/dev/null 2>&1 & echo $! >> pids`,
  `env -i setsid sleep 300 >/dev/null 2>&1 & echo $! >> pids`,
  // Ignores SIGTERM, overwrites its environment with a title, and has neither a parent nor an open file.
  `perl -MPOSIX -e '$SIG{TERM} = "IGNORE"; $0 = "server " . "x" x 9999; setsid; if ($pid = fork) { print "$pid\\n"; exit } POSIX::close($_) for 0..2; sleep 300' >> pids`,
];

/** A CLI that runs these shell lines in a scratch workspace, and then becomes the fake CLI. */
export function cliAfter(lines: readonly string[]) {
  const folder = scratchFolder();
  const { executable: fake, env } = fakeCli();
  writeFiles(folder, { cli: ['#!/bin/sh', ...lines, `exec node '${fake}' "$@"`].join('\n'), pids: '' });
  const executable = join(folder, 'cli');
  chmodSync(executable, 0o755);
  const pids = () => readFileSync(join(folder, 'pids'), 'utf8').split('\n').filter(Boolean).map(Number);
  onTestFinished(() => {
    for (const pid of pids().filter(isRunning)) process.kill(pid, 'SIGKILL');
  });
  return { folder, executable, pids, options: { workingDirectory: folder, inheritEnv: false, env } };
}

/** Starts `hosts/reaped.mjs`, and resolves once its CLI is ready. */
export async function startReapedHost({ executable, options }, more = {}) {
  const { host, ended } = startHost('reaped', { executable, options, ...more });
  const failure = ended.then(({ stderr }) => Promise.reject(new Error(stderr)));
  const [{ pid }] = await Promise.race([once(host, 'message'), failure]);
  return { host, ended, pid };
}

/** A file of a process under `/proc` whose entries end in NUL. */
export function entriesOf(pid: number | string, file: 'cmdline' | 'environ') {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8').split('\0').slice(0, -1);
  } catch {
    return [];
  }
}

/** The processes that have this text in their arguments or environment. */
export function processesWith(file: 'cmdline' | 'environ', text: string) {
  const pids = readdirSync('/proc').map(Number).filter(Boolean);
  return pids.filter((pid) => entriesOf(pid, file).some((entry) => entry.includes(text)));
}

/** The marker that a CLI was given. Those of outer hosts come first, or not at all. */
export function markerOf(pid: number) {
  return entriesOf(pid, 'environ')
    .findLast((entry) => entry.startsWith('ACTIVECLI_OWNER_'))
    .match(/\d+/)[0];
}

/** Variables that a shell between the host and the CLI would change or drop. */
export const AWKWARD_ENV = { 'a.b-c': '1', PWD: '/elsewhere', IFS: 'x', OPTIND: '7', EMPTY: '', TEXT: `'"$(x)\n\\ é` };
