import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ConversationView } from '@activecli/events';
import { script } from '@activecli/testing';
import { createWidgetRuntime } from '@activecli/widget-policy/node';
import { expect, test } from 'vitest';
import { addFile, codexWorld, exec, patch } from '../../test/support/codex.js';
import { answerAll } from '../../test/support/observe.js';
import { stoppedAfterTest } from '../../test/support/world.js';

test('plan refuses edits unasked, brings commands to the host, and tells the model to plan', async () => {
  const world = await codexWorld();
  const command = world.command({ permissionMode: 'plan' });
  const asked = answerAll(command, 'deny');
  const heredoc = exec(`apply_patch <<'END'\n${world.write('b').input.input}\nEND`);
  await command.send(script([world.write('a'), heredoc, exec('touch c')]));
  expect(['a', 'b', 'c'].filter(world.exists)).toEqual([]);
  expect(asked.map(({ kind, input }) => [kind, input])).toEqual([
    ['execute', { command: 'touch c', cwd: world.workspace }],
  ]);
  expect(world.lastRequest()).toContain('Plan Mode');

  const { pid } = command;
  command.setPermissions('auto_edit');
  await command.send(script([world.write('a')]));
  expect([world.exists('a'), command.pid]).toEqual([true, pid]);
});

test("the model's question in plan reaches the host, and the answer reaches the model", async () => {
  const world = await codexWorld();
  const command = world.command({ permissionMode: 'plan' });
  command.onPermission((request) => {
    const [{ question, options }] = request.detail.questions;
    return request.approve({ answers: { [question]: `${options[1].label} please` } });
  });
  const options = ['Tea', 'Coffee'].map((label) => ({ label, description: 'A drink' }));
  const questions = [{ id: 'drink', header: 'Drink', question: 'Which one?', options }];
  const plan = { text: '<proposed_plan>\nBoil water\n</proposed_plan>' };
  const view = new ConversationView();
  command.onUpdate(view.apply);
  const { text } = await command.send(script([{ tool: 'request_user_input', input: { questions } }, plan]));
  expect(view.items[1]).toMatchObject({ name: 'request_user_input', status: 'succeeded' });
  expect(world.lastRequest()).toContain('Coffee please');
  expect(text).toContain('Boil water');
});

test('auto_edit asks about a patch if any one of its paths is outside or protected', async () => {
  const world = await codexWorld({ files: { old: 'text\n' } });
  const command = world.command({ permissionMode: 'auto_edit' });
  const asked = answerAll(command, 'deny');
  const outside = join(world.root, 'outside');
  await command.send(
    script([
      patch('*** Add File: beside', '+x', `*** Add File: ${outside}`, '+x'),
      patch('*** Update File: old', `*** Move to: ${outside}`, '@@', '-text', '+moved'),
      world.write('.codex/rules/a.rules'),
      world.write('.agents/skills/a/SKILL.md'),
      world.write('inside'),
    ]),
  );
  expect(asked.map(({ kind }) => kind)).toEqual(['edit', 'move', 'edit', 'edit']);
  expect(existsSync(outside)).toBe(false);
  expect(['beside', 'old', '.codex/rules', '.agents/skills', 'inside'].filter(world.exists)).toEqual(['old', 'inside']);
});

test("auto leaves the sandbox's limits to Codex's reviewer, and asks the host nothing", async () => {
  const world = await codexWorld();
  const command = world.command({ permissionMode: 'auto' });
  const asked = answerAll(command, 'approve');
  const escalated = (name) => exec(`touch ${name}`, { sandbox_permissions: 'require_escalated', justification: 'Why' });
  await command.send(script([world.write('edited'), exec('touch ran'), escalated('denied')]));
  await command.send(`reviewer: allow ${script([escalated('allowed')])}`);
  expect(['edited', 'ran', 'denied', 'allowed'].filter(world.exists)).toEqual(['edited', 'ran', 'allowed']);
  expect(asked).toEqual([]);
});

test('a gate sees the calls of auto, and what it lets by is then handled as in auto_edit', async () => {
  const world = await codexWorld();
  const gate = ({ input }) => (JSON.stringify(input).includes('secret') ? { reason: 'No.' } : null);
  const command = world.command({ permissionMode: 'auto', gate });
  const asked = answerAll(command, 'deny');
  await command.send(script([world.write('secret'), exec('touch secret'), world.write('a'), exec('touch b')]));
  expect(['secret', 'a', 'b'].filter(world.exists)).toEqual(['a']);
  expect(asked.map(({ detail }) => detail.command)).toEqual(['touch b']);
});

test('no mode trusts the folder, and a resume or a fork keeps nothing of an earlier bypass', async () => {
  const world = await codexWorld({ files: { 'AGENTS.md': 'Mind the gap.' } });
  const config = readFileSync(world.configPath, 'utf8');
  const first = world.command({ permissionMode: 'bypass' });
  await first.send(script([addFile(join(world.root, 'outside'))]));
  await first.stop();
  expect(existsSync(join(world.root, 'outside'))).toBe(true);
  expect(world.lastRequest()).toContain('Mind the gap.');

  for (const more of [{ fork: true }, { permissionMode: 'ask_before_edit' }]) {
    const later = world.command({ sessionId: first.sessionId, resume: true, ...more });
    const asked = answerAll(later, 'deny');
    await later.send(script([world.write('a')]));
    await later.stop();
    expect([asked.length, world.exists('a')]).toEqual([1, false]);
    expect(
      world
        .lastRequest()
        .match(/sandbox_mode` is `[\w-]+/g)
        .at(-1),
    ).not.toContain('danger');
  }
  expect(readFileSync(world.configPath, 'utf8')).toBe(config);
});

test('the default model, which calls its tools from JavaScript, is held to the mode too', async () => {
  const world = await codexWorld();
  const command = world.command({ permissionMode: 'auto_edit', model: await world.defaultModel() });
  const asked = answerAll(command, 'deny');
  const code = `await tools.apply_patch(${JSON.stringify(world.write('a').input.input)}); await tools.exec_command({ cmd: 'touch b' });`;
  await command.send(script([{ tool: 'exec', input: { input: code } }]));
  expect(['a', 'b'].filter(world.exists)).toEqual(['a']);
  expect(asked.map(({ detail }) => detail.command)).toEqual(['touch b']);
});

test('the widget policy decides each call of Codex', async () => {
  const world = await codexWorld();
  const decisions = [];
  const runtime = stoppedAfterTest(
    createWidgetRuntime(world.adapter(), { ...world.options, onDecision: (decision) => decisions.push(decision) }),
  );
  const steps = (name) => script([world.write(`${name}.txt`), exec(`touch ${name}.sh`), world.write(`.codex/${name}`)]);
  for (const permissionMode of ['plan', 'acceptEdits']) {
    await runtime.run({ prompt: steps(permissionMode), permissionMode, permissionPolicy: { bash: 'deny' } });
  }
  await runtime.run({ prompt: script([exec('touch free.sh')]), permissionMode: 'bypassPermissions' });
  const names = ['plan', 'acceptEdits'].flatMap((name) => [`${name}.txt`, `${name}.sh`, `.codex/${name}`]);
  expect([...names, 'free.sh'].filter(world.exists)).toEqual(['acceptEdits.txt', 'free.sh']);
  expect(decisions).toHaveLength(7);
});
