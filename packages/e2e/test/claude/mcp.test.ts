import { fileURLToPath } from 'node:url';
import { script } from '@activecli/testing';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { claudeWorld } from '../support/claude.js';
import { answerAll, errorsOf, toolResultsOf } from '../support/observe.js';

function calculator(add = ({ a, b }) => a + b) {
  const server = new McpServer({ name: 'calculator', version: '1.0.0' });
  server.registerTool('add', { inputSchema: { a: z.number(), b: z.number() } }, async (input, extra) => ({
    content: [{ type: 'text', text: `sum ${await add(input, extra)}` }],
  }));
  return server;
}

const add = (a, b) => script([{ tool: 'mcp__app__add', input: { a, b } }]);
const outputsOf = async (turn) => (await toolResultsOf(turn)).map(({ text }) => text);

describe('an in-process server', () => {
  it('is asked about like any tool, and keeps working after a respawn', async () => {
    const world = await claudeWorld();
    const command = world.command({ permissionMode: 'auto_edit' }, { mcpServers: { app: calculator() } });
    const asked = answerAll(command, 'approve');
    await command.send(add(40, 2));
    expect(world.lastRequest()).toContain('sum 42');
    await command.stop();
    await command.send(add(1, 2));

    expect(world.lastRequest()).toContain('sum 3');
    expect(asked.map(({ toolName, kind }) => [toolName, kind])).toEqual(Array(2).fill(['mcp__app__add', 'other']));
  });

  it('serves several conversations at once, unasked when allowed', async () => {
    const world = await claudeWorld();
    const claude = { mcpServers: { app: calculator() }, allowedTools: ['mcp__app'] };
    const turns = [1, 2, 3].map((a) => world.command({ permissionMode: 'ask_before_edit' }, claude).send(add(a, 10)));

    expect(await Promise.all(turns.map(outputsOf))).toEqual([['sum 11'], ['sum 12'], ['sum 13']]);
  });

  it('tells the model when a tool throws', async () => {
    const world = await claudeWorld();
    const app = calculator(() => Promise.reject(new Error('out of beads')));
    const [result] = await toolResultsOf(
      world.command({}, { mcpServers: { app }, allowedTools: ['mcp__app'] }).send(add(1, 2)),
    );

    expect(result).toMatchObject({ status: 'failed', text: expect.stringContaining('out of beads') });
  });

  it.each(['interrupt', 'stop'])('has a running tool cancelled by %s', async (ending) => {
    const world = await claudeWorld();
    let cancelled;
    const app = calculator((_, { signal }) => {
      cancelled = new Promise((resolve) => signal.addEventListener('abort', resolve));
      void command[ending]();
      return cancelled;
    });
    const command = world.command({}, { mcpServers: { app }, allowedTools: ['mcp__app'] });

    expect((await command.send(add(1, 2))).status).toBe('interrupted');
    await expect(cancelled).resolves.toBeDefined();
  });
});

it('an external server gets its environment, and its tools work', async () => {
  const world = await claudeWorld();
  const args = [fileURLToPath(new URL('../hosts/mcp-server.mjs', import.meta.url))];
  const mcpServers = { far: { command: process.execPath, args, env: { WORD: 'heron' } } };
  const turn = world.command({}, { mcpServers, allowedTools: ['mcp__far'] }).send(script([{ tool: 'mcp__far__word' }]));

  expect(await outputsOf(turn)).toEqual(['The word is heron.']);
});

it.each([
  ['in the host', { connect: () => Promise.reject(new Error('no database')) }],
  ['outside it', { command: '/nonexistent/server', env: { TOKEN: 'the-secret' } }],
])('a server %s that fails to connect is reported once, and the turn goes on', async (_, app) => {
  const command = (await claudeWorld()).command({}, { mcpServers: { app } });
  const errors = errorsOf(command);
  await command.send('Hello');
  await command.send('Again');

  expect(errors).toMatchObject([{ code: 'mcp_unavailable', message: expect.stringContaining('"app"') }]);
  expect(errors[0].message).not.toContain('the-secret');
});
