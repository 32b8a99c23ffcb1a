import { fakeAgent } from '@activecli/testing';
import { createWidgetRuntime } from '@activecli/widget-policy/node';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../support/scratch.js';
import { stoppedAfterTest } from '../support/world.js';

const rules = {
  deny: [{ command: 'git push' }, { read: '**/*.pem' }],
  ask: [{ command: 'npm publish' }, { read: 'drafts' }],
  allow: [{ command: 'npm' }, { edit: '**' }],
};

/** Plays the calls in one run. Gives the decisions, and the names of the host's tools that ran. */
async function play(calls, options = {}) {
  const [decisions, ran] = [[] as { action: string; reason: string }[], [] as string[]];
  const tool = (name, more = {}) => ({
    description: name,
    input: { type: 'object' },
    run: () => ran.push(name),
    ...more,
  });
  const runtime = createWidgetRuntime(fakeAgent([calls]), {
    workingDirectory: scratchFolder(),
    rules,
    hostTools: { pin: tool('pin'), pay: tool('pay', { needsApproval: true }) },
    onDecision: (decision) => decisions.push(decision),
    ...options,
  });
  const statuses = new Map();
  runtime.onUpdate((update) => update.type === 'tool_call' && update.status && statuses.set(update.id, update.status));
  await stoppedAfterTest(runtime).run({ prompt: 'Go' });
  const actions = decisions.map(({ action }) => action);
  expect([...statuses.values()].map((status) => status !== 'denied')).toEqual(
    actions.map((action) => action === 'allow'),
  );
  return { decisions, actions, ran };
}

describe("the widget runtime, with the host's rules", () => {
  const calls = [{ command: 'npm test' }, { tool: 'pin' }];

  it('lets an allowed call run that the policy would ask about, and no other', async () => {
    const { actions, ran } = await play([...calls, { command: 'make' }, { edit: '.git/config' }, { tool: 'pay' }]);
    expect([actions, ran]).toEqual([['allow', 'allow', 'cancel', 'cancel', 'cancel'], ['pin']]);
  });

  it.each([
    [{ permissionMode: 'plan' }, 'cancel'],
    [{ permissionMode: 'default' }, 'cancel'],
    [{ permissionPolicy: { bash: 'deny', mcpTool: 'deny' } }, 'deny'],
    [{ gate: () => ({ reason: 'No.' }) }, 'deny'],
  ])('lets no rule past %j', async (options, action) => {
    expect(await play(calls, options)).toMatchObject({ actions: [action, action], ran: [] });
  });

  it.each(['acceptEdits', 'bypassPermissions'])('logs the rule that stops a call in %s', async (permissionMode) => {
    const stopped = [{ command: 'git push' }, { read: 'key.pem' }, { command: 'npm publish' }, { read: 'drafts/a' }];
    const { actions, decisions } = await play(stopped, { permissionMode });

    expect(actions).toEqual(['deny', 'deny', 'cancel', 'cancel']);
    expect(decisions.map(({ reason }) => /"(.*)"/.exec(reason)?.[1])).toEqual([
      'git push',
      '**/*.pem',
      'npm publish',
      'drafts',
    ]);
  });
});
