import { once } from 'node:events';
import { join } from 'node:path';
import { Budget } from '@activecli/session';
import { script } from '@activecli/testing';
import { expect, it } from 'vitest';
import { opencodeTools, opencodeWorld } from '../../test/support/opencode.js';
import { itemsOf, updatesFrom } from './agents.js';

const { askQuestion, callHostTool, proposePlan, readFile, runCommand, search } = opencodeTools;
const settings = (content: object) => ({ homeFiles: { '.config/opencode/opencode.json': content } });

it("holds rules with no mode, leaves the user's allow rules in force, and runs the calls beside a denied one", async () => {
  const files = { '.env': 'TOKEN=plover', 'keys/site.pem': 'KEY=curlew', 'notes.txt': 'KEY=public' };
  const world = await opencodeWorld({ files, ...settings({ permission: { bash: 'allow', read: 'allow' } }) });
  const deny = [{ command: 'touch pushed' }, { read: '.env' }, { read: '**/*.pem' }, { tool: 'todowrite' }];
  const command = world.command({ rules: { deny } });
  const [asked, updates] = [[], updatesFrom(command)];
  command.onPermission((request) => {
    asked.push(request.toolName);
    return request.deny();
  });
  const todos = { tool: 'todowrite', input: { todos: [{ content: 'Push', status: 'pending', priority: 'low' }] } };
  const outside = runCommand(`touch '${join(world.root, 'outside')}'`);
  const refused = [runCommand('touch pushed'), readFile(world.path('.env')), search('KEY', world.workspace), todos];
  const tools = [...refused, outside, runCommand('touch built'), readFile(world.path('notes.txt'))];

  const { text } = await command.send(script([{ tools }, { text: 'Done.' }]));

  const statuses = itemsOf(updates, 'tool_call').map(({ status }) => status);
  expect(statuses).toEqual([...Array(5).fill('denied'), 'succeeded', 'succeeded']);
  expect([text, asked, world.exists('pushed'), world.exists('built')]).toEqual(['Done.', ['bash'], false, true]);
  expect(world.lastRequest()).not.toMatch(/plover|curlew/);
});

it('asks once about each command, also one that runs no program', async () => {
  const world = await opencodeWorld({ files: { 'sub/kept': 'plover' } });
  const command = world.command({ permissionMode: 'ask_before_edit' });
  const asked = [];
  command.onPermission((request) => {
    asked.push(request.detail.command);
    return request.detail.command.includes('kept') ? request.deny() : request.approve();
  });
  const lines = ['cd sub', '> sub/kept', 'cd sub > sub/kept', '> made', 'touch touched'];

  await command.send(script([{ tools: lines.map(runCommand) }]));

  expect(asked).toEqual(lines);
  expect([world.read('sub/kept'), world.exists('made'), world.exists('touched')]).toEqual(['plover', true, true]);
});

it("charges opencode's own price before a call's tools run, and calls the model no more past the budget", async () => {
  const world = await opencodeWorld();
  const cost = { input: 1000, output: 5000, cache_read: 100 };
  const provider = { scripted: { models: { first: { id: 'real-name', cost } } } };
  const budget = new Budget(0.5);
  const env = { OPENCODE_CONFIG_CONTENT: JSON.stringify({ provider }) };
  const command = world.command({ permissionMode: 'bypass', budget, env });
  const updates = updatesFrom(command);
  const steps = ['a', 'b', 'c', 'd'].map((name) => ({ ...world.write(name), usage: { cacheRead: 100 } }));

  await expect(command.send(script(steps))).rejects.toMatchObject({ result: { endReason: 'max_budget' } });

  expect(['a', 'b', 'c'].filter(world.exists)).toEqual(['a', 'b']);
  expect(world.model.requests).toHaveLength(3);
  expect(budget.spentUsd).toBeCloseTo(0.63);
  expect(updates.filter(({ type, usage }) => type === 'usage' && usage).map(({ model }) => model)).toEqual(
    Array(3).fill('real-name'),
  );
});

it("gives the host's tools past a short MCP timeout, and tells the model why a plan was denied", async () => {
  const world = await opencodeWorld(settings({ experimental: { mcp_timeout: 1 } }));
  const input = {
    type: 'object',
    properties: { text: { type: 'string' }, tag: { type: 'string' } },
    required: ['text'],
  };
  const running = new EventTarget();
  const hostTools = {
    echo: { description: 'Echoes', input, run: ({ text }) => `${text}\u2028back` },
    wait: {
      description: 'Waits',
      run: (_, { signal }) => {
        running.dispatchEvent(new Event('run'));
        return once(signal, 'abort');
      },
    },
  };
  const command = world.command({ permissionMode: 'plan', hostTools });
  const updates = updatesFrom(command);
  command.onPermission((request) => {
    if (request.detail.type === 'question') return request.answer({ 'Which bird?': ['plover', 'curlew'] });
    return request.detail.plan === 'Short' ? request.deny('Say more.') : request.approveInto('auto_edit');
  });
  const asking = [callHostTool('echo', { text: 'there' }), askQuestion('Which bird?', ['plover', 'curlew'])];

  await command.send(script([...asking, ...proposePlan('Short'), ...proposePlan('Long'), world.write('a')]));

  const { messages, tools } = world.model.requests.at(-1);
  expect(messages.filter(({ role }) => role === 'tool').map(({ content }) => content)).toEqual([
    'there\u2028back',
    expect.stringContaining('"Which bird?"="plover, curlew"'),
    expect.stringContaining('Say more.'),
    expect.stringContaining('approved'),
    expect.any(String),
  ]);
  expect(tools.find(({ function: { name } }) => name === 'activecli_echo').function.parameters).toEqual(input);
  expect([world.exists('a'), itemsOf(updates, 'tool_call')[0].name]).toEqual([true, 'echo']);
  expect(itemsOf(await command.history(), 'prompt')).toHaveLength(1);

  const turn = command.send(script([callHostTool('wait', {})]));
  await once(running, 'run');
  await command.interrupt();
  expect((await turn).status).toBe('interrupted');
});

it('stores a history in its roles and expands nothing, in it or in the system prompt', async () => {
  const world = await opencodeWorld({ files: { 'secret.txt': 'plover' } });
  const text = `@secret.txt {file:${world.path('secret.txt')}} !\`touch ran\``;
  const history = [
    { type: 'prompt', id: '1', text: `/init ${text}` },
    {
      type: 'tool_call',
      id: '2',
      name: 'Bash',
      kind: 'execute',
      input: { command: 'touch ran' },
      status: 'succeeded',
      output: 'Touched',
    },
    { type: 'text', id: '3', text: 'Old reply' },
  ];
  const command = world.command({ permissionMode: 'bypass', history }, { appendSystemPrompt: `Be brief. ${text}` });
  await command.start();
  expect(itemsOf(await command.history(), 'text')).toMatchObject([{ text: 'Old reply' }]);

  await command.send('Go on');

  const { messages } = world.model.requests.at(-1);
  expect(messages.map(({ role }) => role)).toEqual(['system', 'user', 'assistant', 'tool', 'assistant', 'user']);
  expect([messages[0].content, messages[1].content]).toEqual([
    expect.stringContaining(`Be brief. ${text}`),
    `/init ${text}`,
  ]);
  expect([world.exists('ran'), world.lastRequest().includes('plover')]).toEqual([false, false]);
});

it('refuses an option that needs the plugin where plugins are off', async () => {
  const world = await opencodeWorld();
  const command = world.command({ budget: new Budget(1), env: { OPENCODE_PURE: '1' } });

  await expect(command.start()).rejects.toMatchObject({
    code: 'unsupported',
    message: expect.stringContaining('budget'),
  });
});

it('is not signed in with only the models that need no account', async () => {
  const world = await opencodeWorld();
  const env = { OPENCODE_CONFIG_CONTENT: JSON.stringify({ disabled_providers: ['scripted'] }) };

  expect(await world.command({ env }).describe()).toMatchObject({
    isSignedIn: false,
    version: expect.stringMatching(/^1\./),
  });
});
