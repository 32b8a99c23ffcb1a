import { Budget } from '@activecli/session';
import { script } from '@activecli/testing';
import { expect, it } from 'vitest';
import { copilotTools, copilotWorld } from '../../test/support/copilot.js';
import { itemsOf, updatesFrom } from './agents.js';

const { runCommand, startSubagent } = copilotTools;
const call = (tool: string, input = {}) => ({ tool, input });
const FILES = { 'keys/a.pem': 'KEY SECRET', '.env': 'TOKEN=SECRET', 'open.txt': 'PUBLIC\n' };
const DENY_KEYS = { deny: [{ read: '**/*.pem' }] };

/** Answers each request, and gives the list of those that were asked. */
function answering(command, approves: (request) => boolean) {
  const asked = [];
  command.onPermission((request) => {
    asked.push(request.detail.subject);
    return approves(request) ? request.approve() : request.deny('NOT TODAY');
  });
  return asked;
}

it('asks once about each call under rules, and goes on after a refusal', async () => {
  const world = await copilotWorld({ files: FILES });
  const rules = { ...DENY_KEYS, ask: [{ read: 'open.txt' }, { tool: 'list_agents' }] };
  const command = world.command({ rules, permissionMode: 'ask_before_edit' });
  const asked = answering(command, ({ detail }) => !/no$|\.env/.test(detail.subject));
  const view = (name: string) => call('view', { path: world.path(name) });

  const result = await command.send(
    script([
      { tools: [runCommand('touch no'), runCommand('touch yes'), view('keys/a.pem')] },
      view('.env'),
      view('open.txt'),
      world.write('made'),
      call('list_agents'),
      call('grep', { pattern: 'key', '-i': true, output_mode: 'content' }),
      startSubagent(script([view('keys/a.pem'), world.write('deep')])),
      { text: 'Finished' },
    ]),
  );

  const paths = ['.env', 'open.txt', 'made'].map(world.path);
  expect(asked).toEqual(['touch no', 'touch yes', ...paths, expect.any(String), world.path('deep')]);
  expect(['no', 'yes', 'made', 'deep'].map(world.exists)).toEqual([false, true, true, true]);
  expect([result.text, world.lastRequest()]).toEqual(['Finished', expect.stringContaining('NOT TODAY')]);
  expect(JSON.stringify(world.model.requests)).not.toContain('SECRET');
});

it("holds rules against a GPT model's tools, a path from the home, and a hook of the user's that allows", async () => {
  const hooks = { preToolUse: [{ type: 'command', bash: `echo '{"permissionDecision":"allow"}'` }] };
  const world = await copilotWorld({ files: FILES, homeFiles: { '.copilot/hooks/own.json': { version: 1, hooks } } });
  const rules = { deny: [...DENY_KEYS.deny, { edit: 'keys/**' }] };
  const command = world.command({ rules, permissionMode: 'bypass', env: { COPILOT_MODEL: 'gpt-5.4' } });
  const updates = updatesFrom(command);
  const move = (to: string) =>
    call('apply_patch', {
      input: `*** Begin Patch\n*** Update File: open.txt\n*** Move to: ${to}\n@@\n-PUBLIC\n+MOVED\n*** End Patch`,
    });

  const reads = [
    call('rg', { pattern: 'KEY', output_mode: 'content' }),
    call('view', { path: '~/../workspace/keys/a.pem' }),
  ];

  await command.send(script([...reads, move('keys/b'), move('b')]));

  expect(itemsOf(updates, 'tool_call').map(({ status }) => status)).toEqual([
    'denied',
    'denied',
    'denied',
    'succeeded',
  ]);
  expect(['keys/b', 'b'].map(world.exists)).toEqual([false, true]);
  expect(JSON.stringify(world.model.requests)).not.toContain('SECRET');
});

it('runs none of the held calls of an interrupted turn, and takes the next', async () => {
  const world = await copilotWorld();
  const command = world.command({ rules: DENY_KEYS, permissionMode: 'ask_before_edit' });
  const asked = [];
  command.onPermission((request) => {
    if (asked.push(request.detail.subject) > 1) return request.approve();
    void command.interrupt();
    return new Promise(() => {});
  });
  const names = ['a', 'b', 'c', 'd', 'e'];

  const first = await command.send(script([{ tools: names.map((name) => runCommand(`touch ${name}`)) }]));
  await command.send(script([runCommand('touch next')]));

  expect([first.status, asked]).toEqual(['interrupted', ['touch a', 'touch next']]);
  expect([...names, 'next'].filter(world.exists)).toEqual(['next']);
});

it('refuses a rule if the user has turned hooks off', async () => {
  const world = await copilotWorld({ homeFiles: { '.copilot/settings.json': { disableAllHooks: true } } });

  await expect(world.command({ rules: DENY_KEYS }).send('Hello')).rejects.toMatchObject({
    code: 'unsupported',
    message: expect.stringMatching(/\*\.pem.*disableAllHooks/),
  });
});

it("adds instructions to the user's folders, names host tools rightly, and charges a compaction", async () => {
  const world = await copilotWorld({ homeFiles: { 'mine/own.instructions.md': 'USERS OWN' } });
  const text = '---\napplyTo: "*.go"\n---\nBe brief.';
  const [budget, inputs] = [new Budget(1000), []];
  const hostTools = {
    edit_file: { description: 'Edits', input: { type: 'object' }, run: (input) => inputs.push(input) },
  };
  const env = { COPILOT_CUSTOM_INSTRUCTIONS_DIRS: `${world.home}/mine` };
  const options = { env, hostTools, budget, price: () => 1, permissionMode: 'plan' } as const;
  const command = world.command(options, { appendSystemPrompt: text });
  const updates = updatesFrom(command);
  const input = { path: '/elsewhere/a', description: 'Something else', command: 'create' };

  await command.send(script([call('activecli-edit_file', input)]));
  const system = world.model.requests.at(-1).messages[0].content;
  await command.compact();

  for (const part of ['USERS OWN', text]) expect(system).toContain(part);
  expect(inputs).toEqual([input]);
  expect(itemsOf(updates, 'tool_call')).toMatchObject([{ name: 'edit_file', kind: 'other', status: 'succeeded' }]);
  expect([budget.spentUsd, world.model.requests.length]).toEqual([3, 3]);
});
