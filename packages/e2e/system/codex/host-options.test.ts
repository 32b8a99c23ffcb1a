import { readUpdates } from '@activecli/events';
import { readLogFile } from '@activecli/events/node';
import { Budget } from '@activecli/session';
import { script } from '@activecli/testing';
import { expect, test, vi } from 'vitest';
import { codexWorld, exec, spawnAgent } from '../../test/support/codex.js';
import { answerAll, nextEvent } from '../../test/support/observe.js';
import { lastingItems } from '../../test/support/updates.js';

const ASKING = { permissionMode: 'ask_before_edit' };
const BYPASS = { permissionMode: 'bypass' };
const resumeOf = ({ sessionId }) => ({ sessionId, resume: true });
const idOfPrompt = async (command, said: string) => (await command.history()).find(({ text }) => text === said).id;

test('new instructions of a resume are told once, and hold after a rewind and a compaction', async () => {
  const world = await codexWorld({ homeFiles: { '.codex/config.toml': 'developer_instructions = "HERON"' } });
  const told = () => world.lastRequest().match(/HERON|CROW|WREN/g);
  const first = world.command(ASKING, { appendSystemPrompt: 'CROW' });
  await first.send('One');
  await first.stop();
  await first.send('Two');
  await first.stop();
  expect(told()).toEqual(['HERON', 'CROW']);

  const later = world.command({ ...ASKING, ...resumeOf(first) }, { appendSystemPrompt: 'WREN' });
  await later.send('Three');
  await later.stop();
  await later.send('Four');
  expect(told()).toEqual(['HERON', 'CROW', 'WREN']);
  await later.rewind(await idOfPrompt(later, 'Two'));
  await later.send('Five');
  expect(told()).toEqual(['HERON', 'CROW', 'WREN']);
  await later.compact();
  await later.send('Six');
  expect(told()).toEqual(['HERON', 'WREN']);
});

test('each model call is charged once: before its command, on a resume, in a subagent, a review and a compaction', async () => {
  const world = await codexWorld();
  const budget = new Budget(100);
  const priced = { budget, price: () => 1 };
  const first = world.command({ permissionMode: 'auto', ...priced });
  const escalated = exec('touch a', { sandbox_permissions: 'require_escalated', justification: 'Why' });
  expect((await first.send(script([escalated]))).costUsd).toBe(3);
  await first.stop();

  const later = world.command({ ...ASKING, ...priced, ...resumeOf(first) });
  const spentWhenAsked = [];
  later.onPermission((request) => {
    spentWhenAsked.push(budget.spentUsd);
    return request.approve();
  });
  await later.send(script([exec('touch b'), exec('touch c')]));
  expect(spentWhenAsked).toEqual([4, 5]);
  const subagentDone = nextEvent(
    later,
    ({ raw }) => raw.method === 'turn/completed' && raw.params.threadId !== later.sessionId,
  );
  const launch = spawnAgent([exec('touch d')]);
  await later.send(script([exec('touch e'), { ...launch, input: { ...launch.input, fork_context: true } }]));
  await subagentDone;
  await later.compact();
  expect(budget.spentUsd).toBe(world.model.requests.length);

  later.send(script([exec('touch started; sleep 300')]));
  await vi.waitUntil(() => world.exists('started'), { timeout: 60_000 });
  await later.stop();
  expect(budget.spentUsd).toBe(world.model.requests.length);
});

test('a seeded call reaches the model in its role, and the history and the rollout show it', async () => {
  const world = await codexWorld();
  const history = [
    { type: 'prompt', id: '1', text: 'Run it' },
    { type: 'tool_call', id: '2', name: 'my.tool', kind: 'other', input: { a: 1 }, status: 'failed', output: 'Broke' },
    { type: 'text', id: '3', text: 'It broke', isDone: true },
  ];
  const command = world.command({ ...ASKING, history });
  await command.send('Why?');
  await command.stop();
  const brief = async (updates) =>
    (await lastingItems(updates)).flatMap(({ text, status, output }) => text ?? (output ? `${status} ${output}` : []));
  const shown = ['Run it', 'failed Broke', 'It broke', 'Why?', 'ok'];
  expect(await brief(readUpdates(readLogFile(world.rolloutOf(command.sessionId))))).toEqual(shown);
  expect(await brief(command.history())).toEqual(shown);

  await command.rewind(await idOfPrompt(command, 'Why?'));
  await command.send('And now?');
  const sent = world.model.requests.at(-1).input.filter(({ type }) => type.startsWith('function_call'));
  expect(sent).toMatchObject([{ name: 'my_tool', arguments: '{"a":1}' }, { output: expect.stringContaining('Broke') }]);
});

test('in bypass, a rule takes away each tool that would go round it', async () => {
  const world = await codexWorld();
  const rules = { deny: [{ read: '*.png' }, { fetch: 'example.com' }, { tool: 'spawn_agent' }] };
  const command = world.command({ ...BYPASS, rules });
  for (const model of ['gpt-5.5', await world.defaultModel()]) {
    await command.setModel(model);
    await command.send('Hello');
    const { input, tools } = world.model.requests.at(-1);
    const offered = JSON.stringify([tools, input.map((item) => item.tools)]);
    expect(offered.match(/"(view_image|web_search|spawn_agent)"|### `?view_image|Multi-agent tools/g)).toBeNull();
  }
  await command.setModel('gpt-5.5');
  await command.send(script([spawnAgent([exec('touch a')])]));
  expect(world.lastRequest()).toContain('unsupported call');
});

test('a rule about a tool that never asks is refused by name', async () => {
  const world = await codexWorld();
  for (const rules of [{ ask: [{ tool: 'spawn_agent' }] }, { deny: [{ tool: 'write_stdin' }] }]) {
    await expect(world.command({ rules }).start()).rejects.toMatchObject({
      code: 'unsupported',
      message: expect.stringContaining(Object.values(rules)[0][0].tool),
    });
  }
});

test("a read rule holds from a command's own folder, and leaves other reads unasked", async () => {
  const world = await codexWorld({ files: { 'keys/a.pem': 'egret', 'keys/b.txt': 'stork' } });
  const command = world.command({ ...ASKING, rules: { deny: [{ read: 'keys/*.pem' }] } });
  const asked = answerAll(command, 'approve');
  const inKeys = (line) => exec(line, { workdir: world.path('keys') });
  await command.send(script(['cat a.pem', 'base64 a.pem', 'grep -r e .', 'cat b.txt'].map(inKeys)));
  expect(world.lastRequest().match(/egret|ZWdyZXQ|stork/g)).toEqual(['stork']);
  expect(asked).toEqual([]);
});

test('describe names the release and the default model, and tells whether Codex is signed in', async () => {
  const world = await codexWorld({ homeFiles: { '.codex/config.toml': 'model = "own"' } });
  const { version, isSignedIn, models } = await world.command().describe();
  expect([isSignedIn, models.filter(({ isDefault }) => isDefault).map(({ id }) => id)]).toEqual([true, ['own']]);
  expect(version).toMatch(/^0\.\d+\.\d+$/);

  const signInWith = async (setting, env = {}) =>
    (await world.command({ env }, { extraArgs: ['-c', `model_providers.scripted.${setting}`] }).describe()).isSignedIn;
  expect(await signInWith('requires_openai_auth=true')).toBe(false);
  expect([await signInWith('env_key="KEY"'), await signInWith('env_key="KEY"', { KEY: 'a' })]).toEqual([false, true]);
});
