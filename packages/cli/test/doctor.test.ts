import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { homeWith } from './support.js';

/** A home whose PATH has these shell scripts. */
function homeWithPrograms(programs, env = {}) {
  const scripts = Object.entries(programs).map(([name, text]) => [name, `#!/bin/sh\nPATH=/usr/bin:/bin\n${text}\n`]);
  const home = homeWith({ ...Object.fromEntries(scripts), 'tmp/kept': '' }, env);
  for (const [name] of scripts) chmodSync(join(home.home, name), 0o755);
  return home;
}

test('with no agent it says how to install each, and fails', async () => {
  const { stdout, code } = await homeWith().run(['doctor']);
  expect([stdout.match(/^\w+ +no$/gm).length, stdout.match(/npm install/g).length, code]).toEqual([5, 5, 1]);
});

test('a program that hangs or crashes is reported as text, with its version, and is not left running', async () => {
  const { home, run } = homeWithPrograms({
    claude: 'trap "" TERM; sleep 600 & echo $! >> "$HOME/pids"; wait',
    codex: `[ "$1" = --version ] && echo "codex-cli 0.1.2" && exit; printf 'bad \\033[2J flag' >&2; exit 3`,
  });
  const { stdout, code } = await run(['doctor', '--timeout', '3']);
  expect(code).toBe(1);
  expect(stdout).toMatch(/^claude +yes +unknown +unknown +unknown .*^codex +yes +0\.1\.2 /ms);
  expect(stdout).toMatch(/^claude: It gave no answer within 3 s.*^codex: .*bad \\u001b\[2J flag/ms);
  const isRunning = (pid) => existsSync(`/proc/${pid}`) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  expect(readFileSync(join(home, 'pids'), 'utf8').trim().split('\n').filter(isRunning)).toEqual([]);
}, 60_000);

test('a program in the current folder is not run, though PATH names that folder as "."', async () => {
  const { home, run } = homeWithPrograms({ claude: 'touch "$HOME/ran"' }, { PATH: '.:' });
  const { stdout } = await run(['doctor', '--agent', 'claude', '--json']);
  expect(JSON.parse(stdout)).toMatchObject([{ agent: 'claude', isInstalled: false, version: null, isReady: false }]);
  expect(existsSync(join(home, 'ran'))).toBe(false);
});

test('Claude Code is found where its installer puts it, also off PATH', async () => {
  const { home, run } = homeWithPrograms({ '.local/bin/claude': 'echo "It is I" >&2; exit 3' });
  const [doctor, ran] = await Promise.all([run(['doctor', '--agent', 'claude', '--json']), run(['run', 'hi'])]);
  const path = join(home, '.local/bin/claude');
  expect(JSON.parse(doctor.stdout)).toMatchObject([{ path, problem: expect.stringContaining('It is I') }]);
  expect(ran.stderr).toContain('It is I');
});

test('Ctrl-C leaves no folder behind', async () => {
  const { home, start } = homeWithPrograms({ codex: 'touch "$HOME/ran"; sleep 600' }, { TMPDIR: 'tmp' });
  const child = start(['doctor', '--agent', 'codex']);
  await vi.waitUntil(() => existsSync(join(home, 'ran')), 30_000);
  child.kill('SIGINT');
  expect([(await once(child, 'exit'))[0], readdirSync(join(home, 'tmp'))]).toEqual([130, ['kept']]);
});
