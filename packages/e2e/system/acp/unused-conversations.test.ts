import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { listSessions } from '@activecli/events/node';
import { expect, it, onTestFinished } from 'vitest';
import { COPILOT, copilotWorld } from '../../test/support/copilot.js';
import { GEMINI, geminiWorld } from '../../test/support/gemini.js';
import { OPENCODE, opencodeWorld } from '../../test/support/opencode.js';

const ACTIVECLI = fileURLToPath(new URL('../../../cli/bin/activecli.js', import.meta.url));

async function outputOf({ workspace, options }, executable: string, ...args: string[]) {
  const running = promisify(execFile)(executable, args, { cwd: workspace, env: options.env });
  running.child.stdin.end();
  return (await running).stdout;
}

it('stores no conversation to describe opencode', async () => {
  const world = await opencodeWorld();
  const used = world.command();
  await used.send('Hello');
  await used.stop();

  expect((await world.command().describe()).models).not.toEqual([]);

  const listed = JSON.parse(await outputOf(world, OPENCODE, 'session', 'list', '--format', 'json'));
  expect(listed.map(({ id }) => id)).toEqual([used.sessionId]);
});

it('stores no conversation to describe Copilot CLI', async () => {
  const world = await copilotWorld();
  await world.command().describe();

  const agent = spawn(COPILOT, ['--acp'], { cwd: world.workspace, env: world.options.env });
  const closed = once(agent, 'close');
  onTestFinished(async () => void (await Promise.all([agent.stdin.end(), closed])));
  const lines = createInterface({ input: agent.stdout });
  const ask = async (method: string, params: object) => {
    agent.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: method, method, params })}\n`);
    return JSON.parse((await once(lines, 'line'))[0]).result;
  };
  await ask('initialize', { protocolVersion: 1 });
  expect(await ask('session/list', {})).toEqual({ sessions: [] });
});

it('neither lists nor continues a chat of Gemini CLI that had no prompt', async () => {
  const world = await geminiWorld();
  const used = world.command();
  await used.send('Remember the plover');
  await used.stop();
  await world.command().describe();

  const listed = await listSessions({ agent: 'gemini', configDirectory: join(world.home, '.gemini') });
  expect(listed.map(({ id }) => id)).toEqual([used.sessionId]);
  const args = ['run', '--agent', 'gemini', '--executable', GEMINI, '--continue', 'Which bird?'];
  await outputOf(world, process.execPath, ACTIVECLI, ...args);
  expect(world.lastRequest()).toMatch(/plover.*Which bird/s);
});
