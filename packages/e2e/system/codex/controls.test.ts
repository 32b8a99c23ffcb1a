import { ConversationView } from '@activecli/events';
import { script } from '@activecli/testing';
import { expect, test } from 'vitest';
import { codexWorld, exec, MCP_SERVER } from '../../test/support/codex.js';
import { errorsOf } from '../../test/support/observe.js';

const BYPASS = { permissionMode: 'bypass' };

async function promptsOf(command) {
  const view = new ConversationView();
  for (const update of await command.history()) view.apply(update);
  return view.items.filter(({ type }) => type === 'prompt');
}

test('steered text joins the turn once, and becomes the next prompt if an interrupt drops it', async () => {
  const world = await codexWorld();
  const waiting = [];
  // A round trip after the text is sent shows that Codex has it.
  const steerSent = () => new Promise((resolve) => waiting.push(resolve)).then(() => command.history());
  const tap = (direction, line) => direction === 'sent' && line.includes('turn/steer') && waiting.shift()();
  const command = world.command({ ...BYPASS, tap });
  const turn = command.send(script([{ hold: 'reply', text: 'First' }]));
  await world.model.reached('reply');
  const joined = command.steer(script([{ text: 'Steered' }]));
  await steerSent();
  world.model.release('reply');
  await joined;
  expect((await turn).text).toBe('Steered');

  const asking = new Promise((resolve) => command.onPermission(() => new Promise(() => resolve(null))));
  command.setPermissions('ask_before_edit');
  command.send(script([exec('touch made')]));
  await asking;
  const steered = command.steer('Not lost');
  await steerSent();
  await command.interrupt();
  await steered;
  await command.send('Last');
  expect(world.lastRequest().match(/Not lost/g)).toHaveLength(1);
  const prompts = await promptsOf(command);
  expect(prompts.map(({ isSteered }) => isSteered === true)).toEqual([false, true, false, false, false]);
  await expect(command.rewind(prompts[1].id)).rejects.toMatchObject({ code: 'unsupported' });
});

test('rewind cuts the conversation, says which files stay, and holds after a respawn', async () => {
  const world = await codexWorld();
  const command = world.command(BYPASS);
  await command.send(`Kept ${script([{ text: 'One', usage: { input: 500, output: 5 } }])}`);
  await command.send(`Removed ${script([world.write('a'), exec('sleep 300', { yield_time_ms: 250 })])}`);
  const [, { id }] = await promptsOf(command);
  await expect(command.rewind('no-such-prompt')).rejects.toMatchObject({ code: 'invalid_option' });
  await expect(command.rewind(id, { files: true })).rejects.toMatchObject({ code: 'unsupported' });

  const dry = await command.rewind(id, { dryRun: true });
  expect(dry.notRestored).toMatchObject([{ reason: 'untracked', path: world.path('a') }, { reason: 'command' }]);
  expect([(await promptsOf(command)).length, command.hasBackgroundTasks]).toEqual([2, true]);
  expect(await command.rewind(id)).toEqual(dry);
  expect([world.exists('a'), command.hasBackgroundTasks]).toEqual([true, false]);
  expect((await command.contextUsage()).usedTokens).toBe(505);

  await command.stop();
  expect((await command.send('Next')).usage).toMatchObject({ inputTokens: 100, outputTokens: 20 });
  expect(world.lastRequest()).toContain('Kept');
  expect(world.lastRequest()).not.toContain('Removed');

  await command.rewind((await promptsOf(command))[0].id);
  expect((await command.contextUsage()).usedTokens).toBe(0);
  await command.stop();
  await command.send('Afresh');
  expect(world.lastRequest()).not.toContain('Kept');
});

test('the context is measured with no model call, in a fork too, and compaction drops the replies', async () => {
  const world = await codexWorld();
  const command = world.command(BYPASS);
  await expect(command.contextUsage()).rejects.toMatchObject({ code: 'request_failed' });
  expect(await command.history()).toEqual([]);
  await command.send(script([{ text: 'A long answer', usage: { input: 900, cacheRead: 80, output: 20 } }]));
  const fork = world.command({ ...BYPASS, sessionId: command.sessionId, resume: true, fork: true });
  for (const each of [command, fork]) {
    expect(await each.contextUsage()).toEqual({ usedTokens: 1000, maxTokens: 258_400 });
  }
  expect(world.model.requests).toHaveLength(1);

  await command.compact();
  await command.send('Next');
  expect(world.model.requests.at(-1).input.filter(({ role }) => role === 'assistant')).toEqual([]);
  expect(await command.history()).toContainEqual(expect.objectContaining({ type: 'notice', kind: 'compaction' }));
});

test('measuring the context while a request is open does not ask the host twice', async () => {
  const world = await codexWorld();
  const command = world.command({ permissionMode: 'ask_before_edit' });
  let requests = 0;
  command.onPermission(async (request) => {
    requests++;
    await Promise.allSettled([command.contextUsage()]);
    return request.approve();
  });
  await command.send(script([world.write('a')]));
  expect([requests, world.exists('a')]).toEqual([1, true]);
});

test('model, effort, instructions and an output schema reach the API', async () => {
  const world = await codexWorld();
  const command = world.command(BYPASS, { appendSystemPrompt: 'Answer in verse.' });
  const output = {
    type: 'object',
    properties: { n: { type: 'number' } },
    required: ['n'],
    additionalProperties: false,
  };
  await command.start();
  await command.setEffort('high');
  await expect(command.setEffort('heroic')).rejects.toMatchObject({ code: 'invalid_option' });
  expect((await command.send(script([{ text: '{"n":1}' }]), { output })).structuredOutput).toEqual({ n: 1 });
  expect(world.model.requests.at(-1)).toMatchObject({
    reasoning: { effort: 'high' },
    text: { format: { schema: output } },
  });
  expect(world.lastRequest()).toContain('Answer in verse.');
  await expect(command.send(script([{ text: 'No JSON' }]), { output })).rejects.toMatchObject({ code: 'turn_failed' });

  const { models } = await command.describe();
  const other = models.find(({ id }) => id !== 'gpt-5.5').id;
  await command.setEffort(null);
  await command.setModel(other);
  await command.send('Hello');
  const { model, reasoning, text } = world.model.requests.at(-1);
  expect([model, reasoning.effort === 'high', text?.format]).toEqual([other, false, undefined]);
});

test('a failed model call says what kind of failure it is', async () => {
  const world = await codexWorld();
  const command = world.command(BYPASS);
  for (const [status, kind] of [
    [401, 'sign_in'],
    [429, 'rate_limit'],
    [500, 'server_error'],
  ]) {
    await expect(command.send(script([{ status }]))).rejects.toMatchObject({
      code: 'turn_failed',
      result: { apiFailure: { kind } },
    });
  }
});

test("an MCP server's status and questions reach the host, and one that fails is reported", async () => {
  const world = await codexWorld();
  const command = world.command(BYPASS, { mcpServers: { good: MCP_SERVER, bad: { command: world.path('missing') } } });
  const errors = errorsOf(command);
  const ask = script([{ tool: 'mcp__good.ask', input: {} }]);
  await command.send(ask);
  expect(world.lastRequest()).toContain('The user said decline');
  command.onElicitation(({ serverName, message }) => ({ action: 'accept', content: { name: serverName + message } }));
  await command.send(ask);
  expect(world.lastRequest()).toContain('The user said accept goodYour name?');
  expect(await command.mcpStatus()).toMatchObject([
    { name: 'bad', status: 'failed', error: expect.stringContaining('No such file') },
    { name: 'good', status: 'connected', tools: ['ask', 'touch'] },
  ]);
  expect(errors.map(({ code }) => code)).toEqual(['mcp_unavailable']);
});
