import { expect, test } from 'vitest';
import { AGENT, toolCall } from '../acp/peer/peer.js';
import { scratchFolder } from '../support/scratch.js';
import { activecli } from './activecli.js';

const ACTIONS = JSON.stringify([{ tell: 'mode' }, { ask: toolCall('edit', 'a.txt') }, { ask: toolCall('execute') }]);

function withAgent(agent, ...words) {
  const args = [...words, '--agent', 'acp', '--executable', process.execPath, '--', AGENT, JSON.stringify(agent)];
  return activecli({ workingDirectory: scratchFolder(), env: {} }, args);
}

test.each([
  [[], 'ask reject_once reject_once'],
  [['--mode', 'plan', '--allow', 'edit:*'], 'ask reject_once reject_once'],
  [['--mode', 'auto-edit'], 'ask allow_once reject_once'],
  [['--mode', 'bypass'], 'ask allow_once allow_once'],
  [['--policy', 'bash=deny'], 'ask allow_once reject_once'],
  [['--asking-mode', 'edits'], 'edits reject_once reject_once'],
])('with %j, an agent that opens in a loose mode is held in one that asks', async (flags, report) => {
  expect(await withAgent({ startsIn: 'all' }, 'run', ...flags, ACTIONS)).toMatchObject({
    stdout: `${report}\n`,
    code: 0,
  });
});

test('an agent with no modes is taken to ask', async () => {
  expect((await withAgent({ offers: 'nothing' }, 'run', ACTIONS)).stdout).toContain('reject_once reject_once');
});

test('a mode that the agent lacks is refused, with those that it has', async () => {
  const stderr = expect.stringContaining('has the modes ask, plan, edits, all');
  expect(await withAgent({}, 'run', '--asking-mode', 'careful', ACTIONS)).toMatchObject({
    stdout: '',
    stderr,
    code: 1,
  });
});

test('doctor checks it', async () => {
  const { stdout } = await withAgent({ agentInfo: { name: 'peer', version: '1.2.3' } }, 'doctor', '--json');
  expect(JSON.parse(stdout)).toMatchObject([{ version: '1.2.3', isReady: true }]);
});
