import { readFileSync, writeFileSync } from 'node:fs';
import { script } from '@activecli/testing';
import { describe, expect, test } from 'vitest';
import { bash, CLAUDE, claudeWorld, PROPOSE_PLAN } from '../support/claude.js';
import { expectGone, longSleep } from '../support/processes.js';
import { activecli, idIn, start } from './activecli.js';

const RUN = ['run', '--executable', CLAUDE];

test('prints only the reply on standard output, and resumes with a prompt from standard input', async () => {
  const { options, lastRequest } = await claudeWorld();
  const first = await activecli(options, [...RUN, `Remember plum. ${script([{ text: 'Safe \x1b[2J words' }])}`]);
  expect(first).toMatchObject({ stdout: 'Safe \\u001b[2J words\n', code: 0 });
  expect(first.stderr).toMatch(/^── completed, 100 tokens in, 20 out, \$[\d.]+, --resume \S+\n$/);
  const second = await activecli(options, [...RUN, '--resume', idIn(first.stderr), '--model', 'haiku'], 'Which 과일?');
  expect(second.code).toBe(0);
  for (const words of ['Remember plum', 'Which 과일?', '"model":"claude-haiku']) expect(lastRequest()).toContain(words);
});

describe('with no terminal', () => {
  test.each([
    [[], []],
    [['--mode', 'plan'], []],
    [['--mode', 'auto-edit'], ['edited']],
    [['--widget-mode', 'acceptEdits'], ['edited']],
    [['--widget-mode', 'plan', '--policy', 'bash=auto'], []],
    [
      ['--policy', 'bash=auto'],
      ['edited', 'ran'],
    ],
    [['--policy', 'fileEdit=deny', '--policy', 'bash=auto'], ['ran']],
  ])('%j allows %j, whatever the settings do', async (flags, made) => {
    const settings = { permissions: { defaultMode: 'acceptEdits', allow: ['Bash', 'Write'] } };
    const world = await claudeWorld({ homeFiles: { '.claude/settings.json': settings } });
    const prompt = script([world.write('edited'), bash('touch ran')]);
    const { stderr, code } = await activecli(world.options, [...RUN, ...flags, prompt]);
    expect([code, ['edited', 'ran'].filter(world.exists)]).toEqual([0, made]);
    expect(stderr.match(/└ denied: /g) ?? []).toHaveLength(2 - made.length);
  });

  test('a plan is printed, and not carried out', async () => {
    const world = await claudeWorld();
    const prompt = script([...PROPOSE_PLAN, world.write('edited')]);
    const { stdout } = await activecli(world.options, [...RUN, '--mode', 'plan', prompt]);
    expect([stdout, world.exists('edited')]).toEqual(['# The plan\ndone\n', false]);
  });
});

test('a subagent finishes its work, in the folder that --cwd names', async () => {
  const world = await claudeWorld({ files: { 'inner/keep': '' } });
  const input = { description: 'helper', prompt: script([bash('touch made'), { text: 'inner words' }]) };
  const flags = ['--cwd', 'inner', '--policy', 'bash=auto'];
  const { stdout } = await activecli(world.options, [...RUN, ...flags, script([{ tool: 'Agent', input }])]);
  expect([stdout, world.exists('inner/made')]).toEqual(['done\n', true]);
});

test('an API error fails the run, and is not taken for the reply', async () => {
  const { options } = await claudeWorld();
  const outcome = await activecli(options, [...RUN, script([{ status: 500 }])]);
  expect(outcome).toEqual({ stdout: '', stderr: expect.stringMatching(/--resume .*\nerror: .*fails here/), code: 1 });
});

test('SIGINT interrupts the turn, and ends its command', async () => {
  const { options, root } = await claudeWorld();
  const sleep = longSleep(root);
  const { child, ended } = start(options, [...RUN, '--policy', 'bash=auto', script([sleep.step])]);
  const pid = await sleep.pid();
  child.kill('SIGINT');
  expect(await ended).toMatchObject({ stderr: expect.stringContaining('── interrupted'), code: 130 });
  await expectGone(pid);
});

test('a closed pipe ends the run and its agent, without a trace', async () => {
  const { options, path } = await claudeWorld();
  writeFileSync(path('claude'), `#!/bin/sh\necho $$ > pid\nexec '${CLAUDE}' "$@"\n`, { mode: 0o755 });
  const { child, ended } = start(options, ['run', '--executable', path('claude'), 'Hello']);
  child.stdout.destroy();
  expect(await ended).toMatchObject({ stderr: expect.not.stringContaining('EPIPE'), code: 141 });
  await expectGone(Number(readFileSync(path('pid'), 'utf8')));
});

test.each([
  ['the host', ['--mode', 'auto-edit']],
  ['the gate', ['--policy', 'bash=deny']],
])('the stream and the transcript agree on totals, a failure, and a denial by %s', async (_, flags) => {
  const { options, path } = await claudeWorld();
  const prompt = script([bash('touch ran'), { tool: 'Read', input: { file_path: path('absent') } }]);
  const { stdout: stream, stderr } = await activecli(options, [...RUN, '--json', ...flags, prompt]);
  expect(JSON.parse(stream.trimEnd().split('\n').at(-1))).toMatchObject({ type: 'result', result: 'done' });
  for (const source of ['-', idIn(stderr)]) {
    expect(JSON.parse((await activecli(options, ['log', 'usage', '--json', source], stream)).stdout)).toMatchObject({
      toolCallsByName: { Bash: 1, Read: 1 },
      toolDenials: 1,
      toolFailures: 1,
      usage: { inputTokens: 300, outputTokens: 60 },
      skippedLines: 0,
      isLowerBound: false,
    });
    const { stdout } = await activecli(options, ['log', 'show', source], stream);
    expect(stdout).toMatch(/● Bash touch ran\n +└ denied: .*● Read .*└ failed: /s);
  }
});
