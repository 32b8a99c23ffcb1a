import { basename, dirname } from 'node:path';
import { describe, expect, it } from 'vitest';
import { answerAll } from '../support/observe.js';
import { peer } from './peer/peer.js';

const RESUME = { sessionId: 'session-1', resume: true };
const SIGN_IN = { needsSignIn: true, authMethods: [{ id: 'token', name: 'Token' }] };
const LISTING = { capabilities: { loadSession: true, sessionCapabilities: { list: {} } }, loadError: 'Failure' };
const failure = (code: string, text: string) => ({ code, message: expect.stringContaining(text) });

describe('resuming', () => {
  it.each([
    ['session/load', { loadSession: true }],
    ['session/load', { loadSession: true, sessionCapabilities: { resume: {} } }],
    ['session/resume', { sessionCapabilities: { resume: {} } }],
  ])('uses %s, shows no history, and sets the mode anew', async (method, capabilities) => {
    const agent = { capabilities, startsIn: 'all' };
    const { command, report, methods } = peer({ ...RESUME, permissionMode: 'plan', agent });
    const seen = [];
    command.subscribe((event) => seen.push(event));

    expect(await report({ tell: 'mode' })).toBe('plan');
    expect(methods()).toEqual(['initialize', method, 'session/set_mode', 'session/prompt']);
    expect(JSON.stringify(seen)).not.toContain('old');
  });
});

it.each([
  [{ ...RESUME, agent: { capabilities: {} } }, failure('unsupported', "can't reopen")],
  [{ ...RESUME, sessionId: 'lost' }, failure('session_not_found', 'lost')],
  [{ ...RESUME, agent: { needsSignIn: true } }, failure('request_failed', 'sign in')],
  [{ agent: { needsSignIn: true } }, failure('request_failed', 'sign in')],
  [{ agent: SIGN_IN }, failure('request_failed', 'authMethod to one of token')],
  [{ agent: SIGN_IN, adapter: { authMethod: 'key' } }, failure('invalid_option', '["token"]')],
  [{ ...RESUME, agent: { loadError: 'The store is locked' } }, failure('request_failed', 'locked')],
  [{ ...RESUME, agent: { ...LISTING, isListed: true } }, failure('request_failed', 'Failure')],
  [{ ...RESUME, agent: LISTING }, failure('session_not_found', 'Failure')],
  [{ adapter: { mcpServers: { app: { command: 'no-such-program' } } } }, failure('invalid_option', '"app"')],
  [{ agent: { protocolVersion: 2 } }, failure('unsupported', 'version 2')],
  [{ model: 'small' }, failure('unsupported', 'no choice of model')],
  [{ model: 'huge', agent: { offers: 'configOptions' } }, failure('request_failed', 'no model huge')],
  [{ adapter: { mcpServers: { web: { type: 'http', url: 'http://127.0.0.1/' } } } }, failure('unsupported', '"web"')],
])('sends no prompt with %j', async (setup, expected) => {
  const { act, methods, command } = peer(setup);

  await expect(act()).rejects.toMatchObject(expected);
  expect([methods().includes('session/prompt'), command.pid]).toEqual([false, null]);
});

it('signs in, and resumes a conversation that the agent only claimed it could load', async () => {
  const agent = {
    ...SIGN_IN,
    lacksLoad: true,
    capabilities: { loadSession: true, sessionCapabilities: { resume: {} } },
  };
  const { command, methods } = peer({ ...RESUME, agent, adapter: { authMethod: 'token' } });
  await command.start();

  expect(methods()).toEqual(['initialize', 'authenticate', 'session/load', 'session/resume']);
});

it("passes on the adapter's variables, _meta and tool names, and finds an MCP server's command", async () => {
  const env = { PEER_VARIABLE: 'set', PATH: dirname(process.execPath) };
  const mcpServers = { app: { command: basename(process.execPath) } };
  const nameTool = ({ _meta }) => _meta?.tool;
  const { command, report, sent } = peer({ adapter: { env, mcpServers, nameTool, _meta: { a: 1 } } });
  const asked = answerAll(command, 'deny');
  const named = { update: { sessionUpdate: 'tool_call', toolCallId: 't', title: 'A title', _meta: { tool: 'Bash' } } };

  expect(await report({ tell: 'variable' }, named, { ask: { toolCallId: 't', _meta: {} } })).toBe('set reject_once');
  expect(sent[1].params).toMatchObject({ _meta: { a: 1 }, mcpServers: [{ command: process.execPath }] });
  expect(asked[0].toolName).toBe('Bash');
});

it('finds a mode and a model that have no category, and follows their choices', async () => {
  const agent = { offers: 'configOptions', hasCategories: false };
  const { command, report } = peer({ agent, permissionMode: 'plan', model: 'reckless' });
  const options = [{ value: 'new', name: 'New' }];
  const configOptions = [{ id: 'model', name: 'Model', type: 'select', currentValue: 'new', options }];
  const changed = { update: { sessionUpdate: 'config_option_update', configOptions } };

  expect(await report({ tell: 'model' }, { tell: 'mode' }, changed)).toBe('reckless plan');
  expect((await command.describe()).models).toMatchObject([{ id: 'new' }]);
});

it('refuses a change of model that the agent has no way to make, and goes on', async () => {
  const { command } = peer();
  await command.start();

  await expect(command.setModel('small')).rejects.toMatchObject({ code: 'unsupported' });
  expect((await command.send('still here')).text).toBe('still here');
});

it('goes on once a model that the agent refused at its start is withdrawn', async () => {
  const { command } = peer();
  await command.setModel('small');
  await expect(command.send('lost')).rejects.toMatchObject({ code: 'unsupported' });

  await command.setModel(null);
  expect((await command.send('still here')).text).toBe('still here');
});

it('passes on MCP servers and images in the words of the protocol', async () => {
  const mcpServers = {
    local: { command: '/bin/tool', env: { KEY: 'secret' } },
    web: { type: 'http', url: 'http://127.0.0.1/', headers: { a: 'b' } },
  };
  const capabilities = { mcpCapabilities: { http: true }, promptCapabilities: { image: true } };
  const { command, sent } = peer({ agent: { capabilities }, adapter: { mcpServers } });
  await command.send('Look', { images: [{ mediaType: 'image/png', data: 'AAAA' }] });

  expect(sent[1].params.mcpServers).toEqual([
    { name: 'local', command: '/bin/tool', args: [], env: [{ name: 'KEY', value: 'secret' }] },
    { name: 'web', type: 'http', url: 'http://127.0.0.1/', headers: [{ name: 'a', value: 'b' }] },
  ]);
  expect(sent[2].params.prompt[1]).toEqual({ type: 'image', mimeType: 'image/png', data: 'AAAA' });
});

it('refuses an image that it cannot send, and keeps the agent from acting on text', async () => {
  const { command } = peer();
  const images = [{ mediaType: 'image/png', data: 'AAAA' }];

  await expect(command.send('Look', { images })).rejects.toMatchObject({ code: 'unsupported' });
  expect((await command.send('Show @/etc/hosts')).text).toBe('Show \u2060@\u2060/etc/hosts');
  expect((await command.send('Mail a@b.example', { literal: true })).text).toBe('Mail a@b.example');
  expect((await command.send(' /review', { literal: true })).text).toBe('Message:\n /review');
  expect((await command.send('/review')).text).toBe('Message:\n/review');
  expect((await command.send('/review', { literal: false })).text).toBe('/review');
});

it('describes the agent', async () => {
  expect(await peer({ agent: { offers: 'configOptions' } }).command.describe()).toMatchObject({
    commands: [{ name: 'review', description: 'Review the change' }],
    models: [
      { id: 'small', name: 'SMALL' },
      { id: 'reckless', name: 'RECKLESS' },
    ],
    settings: { mode: 'ask', model: 'small' },
    raw: { initialize: { protocolVersion: 1 } },
  });
});

it('describes an agent that lists no commands', async () => {
  expect(await peer({ agent: { listsCommands: false } }).command.describe()).toMatchObject({
    commands: [],
    models: [],
  });
});
