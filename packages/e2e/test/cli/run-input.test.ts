import { fakeCli, misbehave } from '@activecli/testing';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/scratch.js';
import { activecli, inShell, start } from './activecli.js';

const { executable, env } = fakeCli();
const RUN = ['run', '--executable', executable, '--updates'];
const options = () => ({
  workingDirectory: scratchFolder(),
  env: { PATH: process.env.PATH, HOME: scratchFolder(), ...env },
});
const promptsIn = (stdout: string) =>
  stdout.split('\n').flatMap((line) => (line.startsWith('{"type":"prompt"') ? [JSON.parse(line).text] : []));

test.each([
  ['echo heron | RUN', 'Review\n\nheron\n'],
  ['echo heron > file; RUN < file', 'Review\n\nheron\n'],
  ['echo heron | (RUN; true)', 'Review\n\nheron\n'],
  ['mkfifo said; (grep -q Waiting said; echo heron) | RUN 2<>said', 'Review\n\nheron\n'],
  ['echo heron | RUN </dev/null', 'Review'],
  ['mkfifo idle; RUN <>idle', 'Review'],
])('%s sends its input', async (line, prompt) => {
  const { stdout, code } = await inShell(options(), line, [...RUN, 'Review']).ended;
  expect([promptsIn(stdout), code]).toEqual([[prompt], 0]);
});

test.each([
  ['true | RUN', 'is empty'],
  ['echo | (RUN; exit $?)', 'is empty'],
  [': > file; RUN < file', 'is empty'],
  ['RUN - </dev/null', 'is empty'],
  ['yes | RUN', '16 MiB'],
])('%s fails, and sends nothing', async (line, words) => {
  const outcome = await inShell(options(), line, [...RUN, 'Review']).ended;
  expect(outcome).toEqual({ stdout: '', stderr: expect.stringContaining(words), code: 2 });
});

test('an empty pipe that no shell made, as in cron or CI, leaves the words alone', async () => {
  // timeout(1) stands for the service: it is no shell, and holds the pipe as another descriptor than its input.
  const line = `true | timeout 600 sh -c 'exec "$@" <&3' sh RUN 3<&0 </dev/null`;
  const { stdout, stderr, code } = await inShell(options(), line, [...RUN, 'Review']).ended;
  expect([promptsIn(stdout), stderr, code]).toEqual([['Review'], expect.stringContaining('is empty'), 0]);
});

test('text that comes after the words went alone stops the turn, and fails the run', async () => {
  const { sees, type, ended } = start(options(), [...RUN, misbehave([{ say: 'Working' }, 'hang'])]);
  await sees('"text":"Working"');
  type('heron');
  expect(await ended).toMatchObject({ stderr: expect.stringContaining('after the prompt was sent'), code: 1 });
});

test.each(['--json', '--updates'])('%s prints a deeply nested input, and all that follows', async (flag) => {
  const call = { type: 'tool_use', id: 't', name: 'save', input: { a: 'DEEP' } };
  const [before, after] = JSON.stringify({ type: 'assistant', message: { id: 'm', content: [call] } }).split('"DEEP"');
  const deep = [
    { print: '[', times: 20_000 },
    { print: ']', times: 20_000 },
  ];
  const prompt = misbehave([{ print: before }, ...deep, { print: `${after}\n` }, { say: 'saw a heron' }]);
  const { stdout, code } = await activecli(options(), ['run', '--executable', executable, flag, prompt]);
  expect([stdout, code]).toEqual([expect.stringMatching(/left out: nested.*saw a heron/s), 0]);
});
