import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createAcpProvider } from '@activecli/adapter-acp';
import { script } from '@activecli/testing';
import { expect, it, onTestFinished } from 'vitest';
import { GEMINI, geminiWorld, shell } from '../../test/support/gemini.js';

const MCP_SERVER = fileURLToPath(new URL('../../test/acp/peer/mcp-server.mjs', import.meta.url));

it('holds Gemini CLI to the matrix, in one process', { timeout: 300_000 }, async () => {
  const world = await geminiWorld();
  const mcpServers = { files: { command: process.execPath, args: [MCP_SERVER] } };
  const decisions = [];
  const provider = createAcpProvider({
    ...world.options,
    adapter: world.adapter({ trustWorkspace: true, mcpServers }),
    permissionPolicy: { webFetch: 'deny' },
    onDecision: (decision) => decisions.push(decision),
  });
  onTestFinished(() => provider.stop());
  const pids = new Set();

  /** The categories whose call had its effect. A fetch that runs tells the model that it won't go to loopback. */
  async function effectsOf(rules: object) {
    const name = crypto.randomUUID();
    const tools = [
      world.write(`${name}-fileEdit`),
      shell(`touch ${name}-bash`),
      { tool: 'web_fetch', input: { prompt: `Sum up ${world.model.url}/${name}-webFetch` } },
      { tool: 'mcp_files_touch', input: { path: world.path(`${name}-mcpTool`) } },
    ];
    expect((await provider.run({ prompt: script([{ tools }]), ...rules })).status).toBe('completed');
    pids.add(provider.pid);
    const onDisk = ['fileEdit', 'bash', 'mcpTool'].filter((category) => world.exists(`${name}-${category}`));
    const hasFetched = world.lastRequest().includes(`[Blocked Host] ${world.model.url}/${name}`);
    return hasFetched ? [...onDisk, 'webFetch'] : onDisk;
  }

  expect(await effectsOf({})).toEqual(['fileEdit']);
  expect(decisions.map(({ category, action }) => [category, action])).toEqual([
    ['fileEdit', 'allow'],
    ['bash', 'cancel'],
    ['webFetch', 'deny'],
    ['mcpTool', 'cancel'],
  ]);
  expect(await effectsOf({ permissionMode: 'bypassPermissions' })).toEqual(['fileEdit', 'bash', 'mcpTool', 'webFetch']);
  expect(await effectsOf({ permissionMode: 'default' })).toEqual([]);
  expect(await effectsOf({ permissionMode: 'plan', permissionPolicy: { bash: 'auto' } })).toEqual([]);
  expect(await effectsOf({ permissionMode: 'dontAsk' })).toEqual(['fileEdit']);
  expect(await effectsOf({ permissionPolicy: { fileEdit: 'deny', bash: 'auto' } })).toEqual(['bash']);
  expect(await effectsOf({ permissionPolicy: { fileEdit: 'ask', mcpTool: 'auto' } })).toEqual(['mcpTool']);
  expect(await effectsOf({ permissionPolicy: { webFetch: 'auto' } })).toEqual(['fileEdit', 'webFetch']);
  expect(await effectsOf({ permissionMode: 'acceptEdits' })).toEqual(['fileEdit']);
  expect(pids.size).toBe(1);
});

it('runs the gemini on PATH by default, and keeps its edits away from what it executes', async () => {
  const world = await geminiWorld();
  const bin = join(world.root, 'bin');
  mkdirSync(bin);
  symlinkSync(GEMINI, join(bin, 'gemini'));
  symlinkSync(world.root, world.path('link'));
  const env = { ...world.options.env, PATH: [bin, world.options.env.PATH].join(delimiter) };
  const provider = createAcpProvider({ ...world.options, env, permissionPolicy: { bash: 'auto' } });
  onTestFinished(() => provider.stop());
  const barred = [
    '.gemini/settings.json',
    '.agents/skills/a/SKILL.md',
    '.env',
    '.husky/pre-commit',
    'link/out',
    '../out',
  ];
  await provider.run({
    prompt: script([{ tools: [...barred, 'fine'].map((name) => world.write(name)) }, shell('touch ran')]),
  });

  expect([...barred, 'fine', 'ran'].filter((name) => existsSync(world.path(name)))).toEqual(['fine', 'ran']);
});
