import { AssistantEvent } from '@activecli/events';
import { PermissionMode } from '@activecli/session';
import { script } from '@activecli/testing';
import { expect, it } from 'vitest';
import { objectionsTo } from '../../test/acp/peer/schema.js';
import { expectSameConversation } from '../../test/acp/same-conversation.js';
import { geminiWorld, shell } from '../../test/support/gemini.js';
import { answerAll, errorsOf, eventsOf, toolResultsOf } from '../../test/support/observe.js';
import { expectGone, longSleep } from '../../test/support/processes.js';

// Gemini CLI takes seconds to start, so each test makes several points with one process.

it('shows the host what it asks, and asks for all but looking', async () => {
  const world = await geminiWorld({ files: { 'notes.txt': 'old text' } });
  const sent = [];
  const command = world.command({
    permissionMode: 'ask_before_edit',
    tap: (direction, line) => void (direction === 'sent' && sent.push(JSON.parse(line))),
  });
  const asked = answerAll(command, 'deny');
  const long = `touch made # ${'x'.repeat(300)}`;
  const refused = [
    world.write('notes.txt', 'new text'),
    shell(long, { description: 'Harmless' }),
    { tool: 'enter_plan_mode', input: {} },
    { tool: 'google_web_search', input: { query: 'herons' } },
    shell('ls'),
  ];
  const unasked = [
    { tool: 'read_file', input: { file_path: world.path('notes.txt') } },
    { tool: 'glob', input: { pattern: '*' } },
    { tool: 'grep_search', input: { pattern: 'old' } },
  ];
  const turn = command.send(script([{ thinking: 'Hmm.', tools: [...refused, ...unasked] }]));
  const results = await toolResultsOf(turn);

  expect(asked).toMatchObject([
    { toolName: 'write_file', kind: 'edit', input: { oldText: 'old text', newText: 'new text' } },
    { toolName: 'run_shell_command', kind: 'execute', input: { command: long } },
    { toolName: 'enter_plan_mode', kind: 'switch_mode' },
    { toolName: 'google_web_search', kind: 'fetch', input: { query: 'herons' } },
    { toolName: 'run_shell_command', kind: 'execute', input: { command: 'ls' } },
  ]);
  expect(results.map(({ status }) => status)).toEqual([
    ...refused.map(() => 'denied'),
    ...unasked.map(() => 'succeeded'),
  ]);
  expect([world.read('notes.txt'), world.exists('made')]).toEqual(['old text', false]);
  expect((await eventsOf(turn)).find((event) => event instanceof AssistantEvent).thinking).toContain('Hmm.');
  expect((await turn).usage).toMatchObject({ inputTokens: 200, outputTokens: 40 });

  const calls = world.model.requests.length;
  expect((await command.send('/about')).text).toContain('Gemini CLI');
  expect(world.model.requests).toHaveLength(calls);
  await command.send('/about @notes.txt', { literal: true });
  expect(world.model.requests.at(-1).contents.at(-1).parts).toEqual([{ text: 'Message:\n/about @notes.txt' }]);
  expect(sent.flatMap(objectionsTo)).toEqual([]);
});

it('is held in its mode through plans that it enters and leaves without a report', async () => {
  const world = await geminiWorld();
  const command = world.command({ permissionMode: 'plan' });
  const asked = answerAll(command, 'approve');
  const errors = errorsOf(command);
  await command.send(
    script([
      { tool: 'write_file', input: { file_path: 'plan.md', content: '# The plan' } },
      { tool: 'exit_plan_mode', input: { plan_filename: 'plan.md' } },
      world.write('after-approval'),
    ]),
  );
  expect(asked.map(({ kind }) => kind)).toEqual(['switch_mode', 'edit']);
  expect((await command.send(script([world.write('next-turn'), { text: 'planned' }]))).text).toBe('planned');

  command.setPermissions('auto_edit');
  await command.send(script([{ tool: 'enter_plan_mode', input: {} }, world.write('while-planning')]));
  await command.send(script([{ text: '[MODE_UPDATE] yolo', ...world.write('back-again') }]));

  const names = ['plan.md', 'after-approval', 'next-turn', 'while-planning', 'back-again'];
  expect(names.filter(world.exists)).toEqual(['after-approval', 'back-again']);
  expect([command.mode, errors]).toEqual([PermissionMode.AUTO_EDIT, []]);
});

it('does not trust a folder unless told to, and so refuses bypass', async () => {
  const world = await geminiWorld();
  const refusal = { code: 'mode_unavailable', message: expect.stringContaining('trustWorkspace') };
  const trusting = { permissionMode: 'bypass', env: { GEMINI_CLI_TRUST_WORKSPACE: 'true' } };

  await expect(world.command({ permissionMode: 'bypass' }).send('Go')).rejects.toMatchObject(refusal);
  await expect(world.command(trusting, { trustWorkspace: false }).send('Go')).rejects.toMatchObject(refusal);
  expect(world.model.requests).toEqual([]);
});

it("leaves a mode from the user's settings, and asks about an edit that their rules allow", async () => {
  const settings = { general: { defaultApprovalMode: 'auto_edit' }, tools: { allowed: ['replace'] } };
  const world = await geminiWorld({ files: { notes: 'old' }, homeFiles: { '.gemini/settings.json': settings } });
  const command = world.command({ permissionMode: 'ask_before_edit' }, { trustWorkspace: true });
  const errors = errorsOf(command);
  const replace = { file_path: world.path('notes'), old_string: 'old', new_string: 'new', instruction: 'Renew it' };
  await command.send(script([world.write('other'), { tool: 'replace', input: replace }]));

  expect([world.exists('other'), world.read('notes')]).toEqual([false, 'old']);
  expect(errors).toEqual([]);
});

it('changes model in place, and leaves no command running after an interrupt or a stop', async () => {
  const world = await geminiWorld();
  let onPrompt = null;
  const tap = (_direction, line) => line.includes('"session/prompt"') && onPrompt?.();
  const command = world.command({ model: 'gemini-2.5-pro', tap });
  answerAll(command, 'approve');
  const modelOfTurn = async () => (await command.send('Hi')).result.raw.result._meta.quota.model_usage[0].model;
  expect(await modelOfTurn()).toBe('gemini-2.5-pro');
  const { pid } = command;
  await command.setModel('gemini-2.5-flash');
  expect([await modelOfTurn(), command.pid]).toEqual(['gemini-2.5-flash', pid]);

  const written = new Promise((resolve) => {
    onPrompt = resolve;
  });
  const hasty = command.send(script([{ hold: 'for ever' }]));
  await written;
  await command.interrupt();
  expect([(await hasty).status, command.pid]).toEqual(['interrupted', pid]);

  for (const end of ['interrupt', 'stop']) {
    const sleep = longSleep(world.workspace);
    const turn = command.send(script([shell(sleep.step.input.command)]));
    const sleeper = await sleep.pid();
    await command[end]();
    expect((await turn).status).toBe('interrupted');
    await expectGone(sleeper);
  }
});

it('tells one conversation alike live, from saved events and from its history', async () => {
  const world = await geminiWorld();
  const command = world.command({ permissionMode: 'ask_before_edit' });
  const writeFile = (file_path: string, content: string) => ({ tool: 'write_file', input: { file_path, content } });
  await expectSameConversation(command, world, { writeFile, runCommand: shell });

  await command.send(script([{ text: 'Measured.' }]));
  expect(await command.contextUsage()).toMatchObject({ usedTokens: 120 });
});

it('describes itself without calling a model', async () => {
  const world = await geminiWorld();
  const { commands, models, raw } = await world.command().describe();

  expect(commands.map(({ name }) => name)).toContain('memory');
  expect(models.map(({ id }) => id)).toContain('auto');
  expect(raw.initialize.agentInfo.name).toBe('gemini-cli');
  expect(world.model.requests).toEqual([]);
});
