import { Command, SpawnOptions } from '@activecli/session';
import { expect, it } from 'vitest';
import { AcpAdapter, createAcpProvider } from '../src/index.js';

const failure = (code: string, text: string) =>
  expect.objectContaining({ code, message: expect.stringContaining(text) });

it.each([
  [undefined, 'must be an object'],
  [{}, 'needs an executable'],
  [{ executable: '' }, 'executable must be'],
  [{ executable: 'a', arguments: [] }, 'no option "arguments"'],
  [{ executable: 'a', args: '--acp' }, 'args must be'],
  [{ executable: 'a', args: ['a\0b'] }, 'args must be'],
  [{ executable: 'a', modes: { yolo: 'yolo' } }, 'modes must be'],
  [{ executable: 'a', modes: { plan: true } }, 'modes must be'],
  [{ executable: 'a', protectedPaths: '.a' }, 'protectedPaths must be'],
  [{ executable: 'a', mcpServers: { a: { url: 'http://127.0.0.1/' } } }, 'mcpServers must be'],
  [{ executable: 'a', mcpServers: { a: { command: 'a', env: { KEY: 1 } } } }, 'mcpServers must be'],
])('refuses the options %j', (options, text) => {
  expect(() => new AcpAdapter(options)).toThrow(failure('invalid_option', text));
});

it('refuses bad options of the preset and of the provider', () => {
  expect(() => AcpAdapter.gemini({ trustWorkspace: 'no' })).toThrow(failure('invalid_option', 'trustWorkspace'));
  expect(() => AcpAdapter.gemini({ args: ['--yolo'] })).toThrow(failure('invalid_option', 'no option "args"'));
  expect(() => createAcpProvider(null)).toThrow(failure('invalid_option', 'must be an object'));
  expect(() => createAcpProvider({ adapter: 'gemini' })).toThrow(failure('invalid_option', 'AcpAdapter'));
  expect(() => createAcpProvider({ permissionPolicy: { shell: 'auto' } })).toThrow(failure('invalid_option', 'shell'));
});

it('refuses to promise that an unknown agent leaves a workspace out', () => {
  const options = { executable: 'agent', trustWorkspace: false };
  expect(() => new AcpAdapter(options)).toThrow(failure('unsupported', 'args, env or _meta'));
});

const gate = () => null;

it.each([
  [{}, { permissionMode: 'ask_before_edit' }, 'mode_unavailable'],
  [{}, { permissionMode: 'auto_edit' }, 'mode_unavailable'],
  [{ ask_before_edit: 'ask' }, { permissionMode: 'plan' }, 'mode_unavailable'],
  [{ ask_before_edit: 'ask' }, { permissionMode: 'auto' }, 'mode_unavailable'],
  [{ ask_before_edit: 'ask' }, { permissionMode: 'bypass' }, 'mode_unavailable'],
  [{ ask_before_edit: 'ask', auto: 'auto' }, { permissionMode: 'auto', gate }, 'mode_unavailable'],
  [{ bypass: 'all' }, { permissionMode: 'bypass', gate }, 'mode_unavailable'],
  [{}, { gate }, 'unsupported'],
  [{}, { sessionId: 'mine' }, 'unsupported'],
  [{}, { sessionId: 'old', resume: true, fork: true }, 'unsupported'],
])('with the modes %j, does not launch for %j', (modes, options, code) => {
  const adapter = new AcpAdapter({ executable: '/opt/agent', modes });
  expect(() => adapter.launch(new SpawnOptions(options))).toThrow(failure(code, 'agent'));
});

it('says how to install Gemini CLI when it is missing', async () => {
  const command = new Command(AcpAdapter.gemini({ executable: '/nonexistent/gemini' }), { inheritEnv: false });
  await expect(command.send('Hello')).rejects.toEqual(failure('spawn_failed', 'npm install -g @google/gemini-cli'));
});
