import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fakeCli } from '@activecli/testing';
import { onTestFinished } from 'vitest';
import { startHost } from './host-process.js';
import { scratchFolder, writeFiles } from './scratch.js';

/** Shell lines that each leave a process behind in another way. */
export const LEFTOVERS = [
  `(trap '' TERM; exec sleep 300) >/dev/null 2>&1 &`,
  `setsid sleep 300 >/dev/null 2>&1 &`,
  `env -i setsid sleep 300 >/dev/null 2>&1 &`,
  // Ignores SIGTERM, overwrites its environment with a title, and has neither a parent nor an open file.
  `perl -MPOSIX -e '$SIG{TERM} = "IGNORE"; $0 = "server " . "x" x 9999; setsid; exit if fork; POSIX::close($_) for 0..2; sleep 300'`,
];

/** A CLI that runs these shell lines in a scratch workspace, and then becomes the fake CLI. `running` includes it. */
export function cliAfter(lines: readonly string[]) {
  const folder = scratchFolder();
  const { executable: fake, env } = fakeCli();
  writeFiles(folder, { cli: ['#!/bin/sh', ...lines, `exec '${process.execPath}' '${fake}' "$@"`].join('\n') });
  const executable = join(folder, 'cli');
  chmodSync(executable, 0o755);
  const running = () => processesIn(folder);
  onTestFinished(() => {
    for (const pid of running()) process.kill(pid, 'SIGKILL');
  });
  return { folder, executable, running, options: { workingDirectory: folder, inheritEnv: false, env } };
}

/** Starts a program of `test/hosts`, and resolves once its CLI is ready. */
export async function startReapedHost({ executable, options }, more = {}, program = 'reaped') {
  const { host, ended } = startHost(program, { executable, options, ...more });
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
  return allPids().filter((pid) => entriesOf(pid, file).some((entry) => entry.includes(text)));
}

/** The processes whose working directory is that folder, in a container or not. */
export function processesIn(folder: string) {
  return allPids().filter((pid) => {
    try {
      return readlinkSync(`/proc/${pid}/cwd`) === folder;
    } catch {
      return false;
    }
  });
}

function allPids() {
  return readdirSync('/proc').map(Number).filter(Boolean);
}

/** The marker that a CLI was given. Those of outer hosts come first, or not at all. */
export function markerOf(pid: number) {
  return entriesOf(pid, 'environ')
    .findLast((entry) => entry.startsWith('ACTIVECLI_OWNER_'))
    .match(/\d+/)[0];
}

/** Variables that a shell between the host and the CLI would change or drop. */
export const AWKWARD_ENV = { 'a.b-c': '1', PWD: '/elsewhere', IFS: 'x', OPTIND: '7', EMPTY: '', TEXT: `'"$(x)\n\\ é` };

/** A folder with a link to BusyBox for each of its tools. */
export function busyboxTools() {
  const folder = scratchFolder();
  execFileSync('busybox', ['--install', '-s', folder]);
  return folder;
}
