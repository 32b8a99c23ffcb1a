import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { ConversationView } from '@activecli/events';
import { Command } from '@activecli/session';
import { fakeAgent, script } from '@activecli/testing';
import { createWidgetRuntime } from '@activecli/widget-policy/node';
import { expect, it } from 'vitest';
import { bash, claudeWorld, PROPOSE_PLAN } from './support/claude.js';
import { codexWorld, exec } from './support/codex.js';
import { scratchFolder } from './support/scratch.js';
import { stoppedAfterTest } from './support/world.js';

/** All that a host sees of some turns, each a mode with its steps. */
async function observe(command, turns) {
  const seen = { updates: [], asked: [], results: [] };
  const view = new ConversationView();
  command.onUpdate(view.apply);
  command.onUpdate((update) => seen.updates.push(update));
  command.onPermission((request) => {
    seen.asked.push([request.toolName, request.paths, request.detail]);
    return request.detail.subject === 'touch denied' ? request.deny() : request.approve();
  });
  for (const [mode, steps] of turns) {
    command.setPermissions(mode);
    const ending = await command.send(script(steps)).catch((error) => error);
    seen.results.push([ending.text, ending.usage, ending.message, ending.apiFailure]);
  }
  await command.stop();
  return { ...seen, items: view.items.map(({ id: _, promptId: __, costUsd: ___, ...item }) => item) };
}

const REJECTED = { status: 400, error: { type: 'invalid_request_error', message: 'Bad request' } };
const subagent = (steps) => ({
  tool: 'Agent',
  input: { description: 'Help', prompt: script(steps), run_in_background: false },
});

it.each([
  ['Claude Code', claudeWorld, bash, [subagent([bash('touch inside')]), ...PROPOSE_PLAN]],
  ['Codex', codexWorld, exec, [exec('cat a.txt')]],
])('replays a run of %s as its host saw it', async (_, createWorld, shell, inPlan) => {
  const world = await createWorld();
  const turns = [
    ['ask_before_edit', [{ thinking: 'Hm', ...world.write('a.txt') }, shell('touch denied'), shell('touch b; exit 3')]],
    ['plan', inPlan],
    ['auto_edit', [world.write('c.txt'), REJECTED]],
  ];
  const { updates, ...original } = await observe(world.command(), turns);
  const replay = new Command(fakeAgent(JSON.parse(JSON.stringify(updates))), { workingDirectory: world.workspace });
  const { updates: __, ...again } = await observe(stoppedAfterTest(replay), turns);

  expect(original.asked.length, JSON.stringify(original.results)).toBeGreaterThanOrEqual(3);
  expect(again).toEqual(original);
});

it('is held to the widget policy', async () => {
  const agent = fakeAgent([[{ edit: 'a' }, { edit: '../a' }, { read: '.env' }, { command: 'make' }]]);
  const decisions = [];
  const onDecision = ({ action }) => decisions.push(action);
  const runtime = stoppedAfterTest(createWidgetRuntime(agent, { workingDirectory: scratchFolder(), onDecision }));
  await runtime.run({ prompt: 'Go' });

  expect(decisions).toEqual(['allow', 'cancel', 'cancel', 'cancel']);
  expect(agent.answers.map(({ status }) => status)).toEqual(['succeeded', 'denied', 'denied', 'denied']);
});

it('runs where Node may start no process and write no file, and lets Node end with no stop()', async () => {
  const host = `
    import { Command } from '@activecli/session';
    import { fakeAgent } from '@activecli/testing';
    const agent = fakeAgent([[{ command: 'make' }, { read: 'a' }, { edit: 'a' }]]);
    const options = { workingDirectory: process.argv[1], permissionMode: 'auto-edit', rules: { allow: [{ command: 'make' }] } };
    await new Command(agent, options).send('Go');
    console.log(agent.answers.map(({ status }) => status).join());`;
  const flag = process.allowedNodeEnvironmentFlags.has('--permission') ? '--permission' : '--experimental-permission';
  const args = [flag, '--allow-fs-read=*', '--input-type=module', '--eval', host, scratchFolder()];
  const cwd = fileURLToPath(new URL('.', import.meta.url));
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd, env: { PATH: '' } });

  expect(stdout).toBe('succeeded,succeeded,succeeded\n');
});
