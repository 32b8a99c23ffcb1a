import { expect, test } from 'vitest';
import { homeWith } from './support.js';

test.each([
  ['--help', 'Exit codes'],
  ['run --help', '--policy <rules>'],
  ['log usage --help', 'Examples'],
  ['doctor --help', '--json'],
  ['--version', '.'],
])('%s succeeds', async (args, words) => {
  expect(await homeWith().run(args.split(' '))).toEqual({
    stdout: expect.stringContaining(words),
    stderr: '',
    code: 0,
  });
});

test.each([
  ['log', 'Usage'],
  ['rnu', 'Did you mean run?'],
  ['run', 'There is no prompt'],
  ['run --mode acceptEdits hi', 'ask-before-edit, auto-edit'],
  ['run --agent other hi', 'claude'],
  ['run --no-literal --widget-mode plan hi', 'cannot be used with'],
  ['run --policy bash hi', 'bash=auto'],
  ['run --policy bsh=auto hi', 'fileEdit, bash'],
  ['run --policy bash=yes hi', 'auto, ask, deny'],
  ['run --mode plan --policy bash=auto hi', 'cannot be used with'],
  ['run fix the test', 'in quotes'],
  ['run --continue --resume id hi', 'cannot be used with'],
  ['run --json --updates hi', 'cannot be used with'],
  ['run --max-turns 1.5 hi', 'whole number'],
  ['run --max-budget 1,50 hi', '2.50'],
  ['run --agent gemini --max-turns 2 hi', 'claude only'],
  ['run --from log --resume id hi', 'cannot be used with'],
  ['run --from log --continue hi', 'cannot be used with'],
  ['run --from - hi', 'Standard input is for the prompt'],
  ['run --allow ls --deny reed:.env hi', '--deny "reed:.env": there is no kind of rule "reed"'],
  ['run --deny fetch:https://example.com hi', '--deny "fetch:https://example.com": it must be a host name'],
  ['run --prices absent.json hi', 'absent.json'],
  ['doctor --executable claude', 'needs --agent'],
  ['doctor --timeout soon', 'seconds'],
  ['run --schema absent.json hi', 'absent.json'],
  ['log usage --time-zone Nowhere', 'IANA'],
  ['log usage - other', 'no other log'],
])('%s is wrong usage', async (args, words) => {
  expect(await homeWith().run(args.split(' '))).toEqual({
    stdout: '',
    stderr: expect.stringContaining(words),
    code: 2,
  });
});

test('a missing agent is a failure that says how to install it', async () => {
  const outcome = await homeWith().run(['run', '--mode', 'auto_edit', 'hi']);
  expect(outcome).toEqual({ stdout: '', stderr: expect.stringContaining('npm install'), code: 1 });
});

test.each([
  [undefined, 'no such file'],
  ['', 'holds no conversation'],
  ['Dear diary\n', 'log'],
  ['{"level":"info"}\n', 'format'],
  ['{"type":"prompt","id":"a","text":" "}\n', 'holds no conversation'],
])('--from a log that holds %j fails before any agent is started', async (log, words) => {
  const outcome = await homeWith(log === undefined ? {} : { log }).run(['run', '--from', 'log', 'hi']);
  expect(outcome).toEqual({ stdout: '', stderr: expect.stringContaining(words), code: 1 });
  expect(outcome.stderr).not.toContain('npm install');
});
