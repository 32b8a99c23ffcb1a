import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { script } from '@activecli/testing';
import { expect, it } from 'vitest';
import { createScratch } from '../src/scratch.js';

const main = fileURLToPath(new URL('../dist/main.js', import.meta.url));
const run = (args, options) => promisify(execFile)(process.execPath, [main, ...args], options);

it('the demo refuses an edit in plan mode, then makes it and denies a command', async () => {
  const { stdout } = await run([], { env: { PATH: process.env.PATH } });

  expect(stdout).toContain('The model is scripted');
  expect(stdout.match(/^ +(denied|succeeded|failed)$/gm).map((line) => line.trim())).toEqual([
    'denied',
    'succeeded',
    'denied',
  ]);
  expect(stdout).toContain('greeting.txt: Hello from ActiveCli!');
});

it('--live runs the claude on PATH, does what the user answers, and denies once the input ends', async () => {
  await using scratch = await createScratch();
  const { executable, workingDirectory: cwd, env } = scratch;
  const steps = ['yes', 'no', 'unanswered'].map((name) => ({
    tool: 'Write',
    input: { file_path: join(cwd, name), content: '' },
  }));
  const PATH = [dirname(executable), env.PATH].join(delimiter);
  const running = run(['--live', script([...steps, { text: '\x1b[2J' }])], { cwd, env: { ...env, PATH } });
  running.child.stdin.end('y\nn\n');

  expect((await running).stdout).toContain('agent: \uFFFD[2J');
  expect(readdirSync(cwd)).toEqual(['yes']);
});
