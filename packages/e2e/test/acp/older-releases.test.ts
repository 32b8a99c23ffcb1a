import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { AcpAdapter } from '@activecli/adapter-acp';
import { Command } from '@activecli/session';
import { expect, it } from 'vitest';
import { scratchFolder, writeFiles } from '../support/scratch.js';
import { stoppedAfterTest } from '../support/world.js';

/** Names a release, notes each method that it is sent, and opens no session. */
const AGENT = `#!${process.execPath}
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method } = JSON.parse(line);
  require('node:fs').appendFileSync('methods', method + ' ');
  const result = { protocolVersion: 1, agentInfo: { version: process.env.RELEASE } };
  const reply = method === 'initialize' ? { result } : { error: { code: -32603, message: 'No session' } };
  console.log(JSON.stringify({ jsonrpc: '2.0', id, ...reply }));
});
`;
const SETTINGS = { '.claude/settings.json': {} };
const RULES = { rules: { deny: [{ read: '*.pem' }] } };

async function start(preset: string, release: string, options: object, files: object) {
  const root = scratchFolder();
  const workingDirectory = join(root, 'workspace');
  writeFiles(root, { 'agent.cjs': AGENT, 'home/keep': '' });
  writeFiles(workingDirectory, { '.git/HEAD': 'ref: refs/heads/main\n', ...files });
  const executable = join(root, 'agent.cjs');
  chmodSync(executable, 0o755);
  const env = { HOME: join(root, 'home'), PATH: process.env.PATH, RELEASE: release };
  const adapter = AcpAdapter[preset]({ executable });
  const command = stoppedAfterTest(new Command(adapter, { workingDirectory, inheritEnv: false, env, ...options }));
  const error = await command.send('Hello').catch((thrown) => thrown);
  return { error, methods: readFileSync(join(workingDirectory, 'methods'), 'utf8').trim() };
}

it.each([
  ['gemini', '0.61.0', 'resume', { resume: true, sessionId: crypto.randomUUID() }, {}],
  ['gemini', '0.61.0', 'rules', RULES, {}],
  ['gemini', '0.55.0', '0.55.1', {}, {}],
  ['copilot', '1.0.92', '1.0.102', {}, {}],
])('refuses %s %s over %s, before a session opens', async (preset, version, cause, options, files) => {
  expect(await start(preset, version, options, files)).toMatchObject({
    error: { code: 'unsupported', version, message: expect.stringContaining(cause) },
    methods: 'initialize',
  });
});

it.each([
  ['gemini', '0.61.0', {}, {}],
  ['gemini', '0.72.0', RULES, {}],
  ['copilot', '1.0.102', {}, SETTINGS],
])('asks %s %s for a session that it can be trusted with', async (preset, version, options, files) => {
  expect((await start(preset, version, options, files)).methods).toBe('initialize session/new');
});
