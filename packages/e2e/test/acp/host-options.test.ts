import { spawn } from 'node:child_process';
import { AcpAdapter } from '@activecli/adapter-acp';
import { Command } from '@activecli/session';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../support/scratch.js';
import { stoppedAfterTest } from '../support/world.js';
import { AGENT, peer, toolCall } from './peer/peer.js';

const failure = (code: string, text: string) => ({ code, message: expect.stringContaining(text) });
const running = (command: string) => ({ ask: { ...toolCall('execute'), rawInput: { command } } });

describe('hostTools', () => {
  const hostTools = { pin: { description: 'Pins a note', run: ({ text }) => `pinned-${text}` } };
  const capabilities = { loadSession: true, mcpCapabilities: { http: true } };
  const useTool = { name: 'pin', arguments: { text: 'a' } };

  it.each([
    ['opening', {}],
    ['opening', { sessionId: 'session-1', resume: true }],
    ['prompt', {}],
  ])('reach an agent that connects at its %s, with %j', async (connectsAt, options) => {
    const { report } = peer({ agent: { capabilities, connectsAt }, hostTools, permissionMode: 'plan', ...options });
    const ask = { ...toolCall('other'), title: 'mcp__activecli__pin' };

    expect(await report({ ask }, { useTool })).toBe('allow_once pinned-a');
  });

  it('lend their name to no other kind of call, and to none that names a file', async () => {
    const agent = { capabilities, connectsAt: 'opening' };
    const { command, report } = peer({ agent, hostTools, permissionMode: 'ask_before_edit' });
    command.onPermission((request) => request.deny());
    const calls = [toolCall('execute'), toolCall('other', '/etc/hosts')];

    const answers = await report(...calls.map((call) => ({ ask: { ...call, title: 'activecli_pin' } })));

    expect(answers).toBe('reject_once reject_once');
  });

  it('are refused by an agent that takes no HTTP server', async () => {
    const { command, methods } = peer({ hostTools });

    await expect(command.send('Hello')).rejects.toMatchObject(failure('unsupported', 'hostTools'));
    expect(methods()).toEqual(['initialize']);
  });

  it('share their name with no other server', async () => {
    const { command } = peer({ hostTools, adapter: { mcpServers: { activecli: { command: 'node' } } } });

    await expect(command.start()).rejects.toMatchObject(failure('invalid_option', 'mcpServers.activecli'));
  });

  it('fail the turn of an agent that never connects', async () => {
    const { command } = peer({ agent: { capabilities }, hostTools });

    await expect(command.send('Hello')).rejects.toMatchObject(failure('mcp_unavailable', 'hostTools'));
  });

  it('fail the start of an agent that does not connect from behind a spawner', async () => {
    const { command, methods } = peer({ agent: { capabilities }, hostTools, spawner: spawn });

    await expect(command.send('Hello')).rejects.toMatchObject(failure('mcp_unavailable', 'spawner'));
    expect(methods()).not.toContain('session/prompt');
  });
});

describe('rules', () => {
  it('are held in bypass, on the command line of a request', async () => {
    const rules = { deny: [{ command: 'git push' }, { edit: '*.lock' }] };
    const { report, workspace } = peer({ rules, permissionMode: 'bypass' });
    const edit = { ask: toolCall('edit', `${workspace}/a.lock`) };

    const answers = await report(running('make && git push'), edit, running('make'), { tell: 'mode' });

    expect(answers).toBe('reject_once reject_once allow_once ask');
  });

  it.each([{ read: '.env' }, { fetch: 'example.com' }, { tool: 'search' }, { command: 'cat' }])(
    'refuse to deny %j, which the agent need not ask about',
    async (rule) => {
      const { command, methods } = peer({ rules: { deny: [rule] } });

      await expect(command.send('Hello')).rejects.toMatchObject(failure('unsupported', Object.values(rule)[0]));
      expect(methods()).not.toContain('session/prompt');
    },
  );
});

it('refuses appendSystemPrompt without a preset', () => {
  const create = () => new AcpAdapter({ executable: 'agent', appendSystemPrompt: 'Be brief.' });

  expect(create).toThrow(expect.objectContaining(failure('unsupported', 'appendSystemPrompt')));
});

it.each([
  ['auto_edit', 'allow_once allow_once', (request) => request.approveInto('auto_edit')],
  ['ask_before_edit', 'allow_once reject_once', (request) => request.approve()],
])('carries out an approved plan in %s', async (_, answers, approve) => {
  const { command, report, workspace } = peer({ permissionMode: 'plan' });
  command.onPermission((request) => (request.detail.plan === 'Edit a' ? approve(request) : request.deny()));
  const plan = { ...toolCall('switch_mode'), rawInput: { plan: 'Edit a' } };

  const edit = { ask: toolCall('edit', `${workspace}/a`) };
  expect(await report({ ask: plan }, { awaitModeSet: true }, edit, { tell: 'mode' })).toBe(`${answers} ask`);
});

describe('describe()', () => {
  const agentInfo = { name: 'peer', version: 'v2.5.1' };

  it('gives the version and the default model, whichever is chosen', async () => {
    const { command } = peer({ agent: { agentInfo, offers: 'configOptions' }, model: 'reckless' });

    const { version, isSignedIn, models } = await command.describe();

    expect([version, isSignedIn, models.filter(({ isDefault }) => isDefault)]).toMatchObject([
      '2.5.1',
      null,
      [{ id: 'small' }],
    ]);
  });

  it('succeeds on an agent that is signed out', async () => {
    const { command } = peer({ agent: { agentInfo, needsSignIn: true } });

    expect(await command.describe()).toMatchObject({ version: '2.5.1', isSignedIn: false, models: [] });
  });
});

it.each([
  ['1.9.99', 'found 1.9.99'],
  [undefined, 'could not be read'],
])("refuses a preset's agent of the version %s", async (version, text) => {
  const offers = JSON.stringify({ agentInfo: version && { name: 'OpenCode', version } });
  const spawner = (_executable, _args, options) => spawn(process.execPath, [AGENT, offers], options);
  const place = { workingDirectory: scratchFolder(), inheritEnv: false, env: { HOME: scratchFolder() } };
  const command = stoppedAfterTest(new Command(AcpAdapter.opencode(), { ...place, spawner }));

  await expect(command.send('Hello')).rejects.toMatchObject({
    ...failure('unsupported', text),
    version: version ?? null,
  });
});
