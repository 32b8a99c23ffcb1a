import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ConversationView } from '@activecli/events';
import { Budget } from '@activecli/session';
import { script } from '@activecli/testing';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { registerAsk } from '../hosts/asking-tool.mjs';
import { claudeWorld } from '../support/claude.js';
import { answerAll, errorsOf } from '../support/observe.js';
import { expectGone, longSleep } from '../support/processes.js';

it('contextUsage calls no API, and compact shortens what the model gets or says that it did not', async () => {
  const world = await claudeWorld();
  const command = world.command();
  await expect(command.compact()).rejects.toMatchObject({ code: 'turn_failed' });
  const before = await command.contextUsage();
  expect([before.usedTokens > 0, before.maxTokens > before.usedTokens, world.model.requests]).toEqual([true, true, []]);

  await command.send('The word is heron.');
  await command.stop();
  expect((await command.compact('Keep the egrets.')).status).toBe('completed');
  expect(world.lastRequest()).toContain('Keep the egrets.');
  await command.send('Go on');
  expect(world.lastRequest()).not.toContain('The word is heron.');
  const first = (await command.history()).find(({ text }) => text === 'The word is heron.');
  await expect(command.rewind(first.id)).rejects.toMatchObject({ code: 'unsupported' });
});

it("setEffort holds over a respawn, refuses what the model lacks, and leaves the user's settings alone", async () => {
  const world = await claudeWorld({ homeFiles: { '.claude/settings.json': {} } });
  const command = world.command({}, { effort: 'high' });
  const effortOfTurn = async () => (await command.send('Hello')) && world.model.requests.at(-1).output_config.effort;
  await command.setEffort('low');
  await expect(command.setEffort('lowest')).rejects.toMatchObject({ code: 'invalid_option' });
  await command.stop();
  expect(await effortOfTurn()).toBe('low');
  await command.setEffort(null);
  expect(await effortOfTurn()).toBe('high');

  await command.setModel('claude-haiku-4-5');
  await expect(command.setEffort('max')).rejects.toMatchObject({ code: 'unsupported' });
  expect(readFileSync(join(world.home, '.claude/settings.json'), 'utf8')).toBe('{}');
});

it('stopTask ends one task, and to-do lists and subagent text need no setting', async () => {
  const world = await claudeWorld();
  const command = world.command({ permissionMode: 'auto_edit' });
  const view = new ConversationView();
  command.onUpdate(view.apply);
  answerAll(command, 'approve');
  const sleeps = ['first', 'second'].map((description) =>
    longSleep(world.root, { run_in_background: true, description }),
  );
  const todo = { tool: 'TaskCreate', input: { subject: 'Count birds', description: 'All of them' } };
  const input = { description: 'Look', prompt: script([{ text: 'A heron.' }]), run_in_background: false };
  await command.send(script([...sleeps.map(({ step }) => step), todo, { tool: 'Agent', input }]));
  const [pid] = await Promise.all(sleeps.map((sleep) => sleep.pid()));
  await command.stopTask(command.tasks.find(({ description }) => description === 'first').id);

  await expectGone(pid);
  expect(command.tasks).toMatchObject([{ description: 'second', status: 'running' }]);
  expect(view.items.find(({ type }) => type === 'plan').entries).toEqual([{ text: 'Count birds', status: 'pending' }]);
  expect(view.items.find(({ text }) => text === 'A heron.').parentId).not.toBeNull();
});

it('MCP servers are listed, and their questions reach the host from outside it and from inside', async () => {
  const world = await claudeWorld();
  const far = {
    command: process.execPath,
    args: [fileURLToPath(new URL('../hosts/asking-server.mjs', import.meta.url))],
  };
  const near = registerAsk(new McpServer({ name: 'near', version: '1.0.0' }));
  const mcpServers = { far, near, broken: { command: '/nonexistent' } };
  const command = world.command({}, { mcpServers, allowedTools: ['mcp__far', 'mcp__near'] });
  const ask = async () => {
    await command.send(script([{ tool: 'mcp__far__ask' }, { tool: 'mcp__near__ask' }]));
    return world
      .lastRequest()
      .match(/(?<=answered )\w+ [\w-]+/g)
      .slice(-2);
  };
  expect(await ask()).toEqual(['decline nothing', 'decline nothing']);
  command.onElicitation(({ serverName, schema }) => ({
    action: 'accept',
    content: { [schema.required[0]]: `${serverName}-heron` },
  }));
  expect(await ask()).toEqual(['accept far-heron', 'accept near-heron']);

  const statuses = (await command.mcpStatus()).map(({ name, status, tools }) => [name, status, tools]);
  expect(statuses.toSorted()).toEqual([
    ['broken', 'failed', []],
    ['far', 'connected', ['ask']],
    ['near', 'connected', ['ask']],
  ]);
});

describe('an output schema', () => {
  const answer = (input) => script([{ tool: 'StructuredOutput', input }]);
  const offered = ({ model }) => model.requests.at(-1).tools.find(({ name }) => name === 'StructuredOutput');

  it("may be zod's or a later draft's, for the adapter or for one prompt", async () => {
    const world = await claudeWorld();
    const command = world.command({}, { outputSchema: z.object({ bird: z.string().transform((name) => `${name}!`) }) });
    expect((await command.send(answer({ bird: 'heron' }))).structuredOutput).toEqual({ bird: 'heron!' });
    expect((await command.send('/cost')).status).toBe('completed');

    const output = { ...z.toJSONSchema(z.object({ pair: z.tuple([z.string(), z.number()]) })) };
    expect((await command.send(answer({ pair: ['a', 1] }), { output })).structuredOutput).toEqual({ pair: ['a', 1] });
    expect(Object.keys(offered(world).input_schema.properties)).toEqual(['pair']);
  });

  it('that the CLI would drop is an invalid option', async () => {
    const command = (await claudeWorld()).command();
    for (const bird of [{ typo: 'string' }, { minLength: 'three' }]) {
      const output = { type: 'object', properties: { bird } };
      await expect(command.send('Hello', { output })).rejects.toMatchObject({ code: 'invalid_option' });
    }
    expect((await command.send('Hello')).status).toBe('completed');
  });
});

describe("a turn's result", () => {
  it('has the whole of a continued reply, the tokens of subagents, and the kind of an API failure', async () => {
    const command = (await claudeWorld()).command();
    const parts = [
      { text: 'One, ', stopReason: 'max_tokens' },
      { text: 'two, ', stopReason: 'max_tokens' },
      { text: 'three.' },
    ];
    expect((await command.send(script(parts))).text).toBe('One, two, three.');

    const input = { description: 'Look', prompt: 'Look', run_in_background: false };
    expect((await command.send(script([{ tool: 'Agent', input }]))).usage.inputTokens).toBe(300);

    const broke = { status: 402, error: { type: 'billing_error', message: 'Pay up.' } };
    await expect(command.send(script([broke]))).rejects.toMatchObject({ apiFailure: { kind: 'billing', status: 402 } });
    await expect(command.send('/login')).rejects.toMatchObject({ code: 'turn_failed' });
  });

  it('counts toward one budget over all processes, which keep a model chosen with /model', async () => {
    const world = await claudeWorld();
    const command = world.command({ model: 'opus', budget: new Budget(1) });
    const errors = errorsOf(command);
    const costly = script([{ text: 'ok', usage: { input: 100, output: 120_000 } }]);
    await command.send('/model claude-haiku-4-5', { literal: false });
    await command.send(costly);
    await command.stop();
    const overBudget = { code: 'turn_failed', result: { endReason: 'max_budget' } };
    await expect(command.send(costly)).rejects.toMatchObject(overBudget);
    const calls = world.model.requests.length;
    await expect(command.send('Again')).rejects.toMatchObject(overBudget);

    expect([world.model.requests.length, world.model.requests.at(-1).model, errors]).toEqual([
      calls,
      'claude-haiku-4-5',
      [],
    ]);
  });
});
