// How long a CLI and its `sleep 300` outlast each way of ending. The tests check that they end; this checks how soon.
import { execFileSync, fork } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { ClaudeAdapter } from '../packages/adapter-claude/dist/index.js';
import { Command } from '../packages/session/dist/index.js';
import { fakeCli, misbehave, script } from '../packages/testing/dist/index.js';
import { checkTarget, describeMachine } from './harness.mjs';
import { withRealCli } from './real-cli.mjs';

const HOST = new URL('../packages/e2e/test/hosts/doomed.mjs', import.meta.url);
const ENDINGS = {
  'the host calls stop()': (host) => host.send('stop'),
  'the host exits': (host) => host.send('exit'),
  'the host gets SIGTERM': (host) => host.kill('SIGTERM'),
  'the host gets SIGKILL': (host) => host.kill('SIGKILL'),
  'the CLI gets SIGKILL': (_, cli) => process.kill(cli, 'SIGKILL'),
};

async function isRunning(pid) {
  return !/\) [ZX] /.test(await readFile(`/proc/${pid}/stat`, 'utf8').catch(() => ') X '));
}

async function secondsUntilGone({ executable, cwd, env }, end) {
  const fifo = join(cwd, crypto.randomUUID());
  execFileSync('mkfifo', [fifo]);
  const prompt = script([{ tool: 'Bash', input: { command: `sh -c 'echo $$ > ${fifo}; exec sleep 300'` } }]);
  const options = { workingDirectory: cwd, env, inheritEnv: false, permissionMode: 'ask_before_edit' };
  const host = fork(HOST, [JSON.stringify({ executable, options, prompt })]);
  const [[{ pid }], child] = await Promise.all([once(host, 'message'), readFile(fifo, 'utf8')]);
  const began = performance.now();
  end(host, pid);
  while ((await isRunning(pid)) || (await isRunning(Number(child)))) await setTimeout(5);
  host.kill('SIGKILL');
  return (performance.now() - began) / 1000;
}

async function secondsUntilSettled() {
  const { executable, env } = fakeCli();
  const command = new Command(new ClaudeAdapter({ executable }), { env, inheritEnv: false });
  let lastEventAt;
  command.subscribe(() => {
    lastEventAt = performance.now();
  });
  await command.send(misbehave(['grandchild', { exit: 0 }])).catch(() => {});
  const seconds = (performance.now() - lastEventAt) / 1000;
  await command.stop();
  return seconds;
}

async function worstOfFive(measure) {
  const runs = [];
  while (runs.length < 5) runs.push(await measure());
  return Math.max(...runs);
}

console.log(`\nCleaning up, the worst of five (${describeMachine()})`);
if (process.platform !== 'linux') console.log('  Not measured: this benchmark reads /proc.');
else {
  await withRealCli(async (target) => {
    for (const [name, end] of Object.entries(ENDINGS)) {
      checkTarget(`all gone after ${name}`, await worstOfFive(() => secondsUntilGone(target, end)), 5, 's');
    }
  });
  checkTarget('a turn settles while a grandchild holds stdout', await worstOfFive(secondsUntilSettled), 2, 's');
}
