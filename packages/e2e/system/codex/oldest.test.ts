import { execSpawner } from '@activecli/remote';
import { script } from '@activecli/testing';
import { expect, test } from 'vitest';
import { codexWorld, exec, MCP_SERVER, OLDEST_CODEX, spawnAgent } from '../../test/support/codex.js';
import { answerAll } from '../../test/support/observe.js';
import { lastingItems } from '../../test/support/updates.js';

const ASKING = { permissionMode: 'ask_before_edit' };
const OLDEST = { executable: OLDEST_CODEX };

test('a profile that its sandbox cannot hold is refused, with the release that can', async () => {
  const profile = ['default_permissions = "mine"', '[permissions.mine]', 'extends = ":workspace"'];
  const config = [...profile, 'filesystem.":workspace_roots" = { a = "deny", b = "deny" }'].join('\n');
  const world = await codexWorld({ files: { a: 'one', b: 'two' }, homeFiles: { '.codex/config.toml': config } });
  await expect(world.command(ASKING, OLDEST).start()).rejects.toMatchObject({
    code: 'unsupported',
    message: expect.stringContaining('needs Codex 0.163.0'),
    version: '0.159.0',
  });
});

test('a rule knows an MCP tool by name, and the history behind a spawner has each denial in its place', async () => {
  const world = await codexWorld();
  const options = { ...ASKING, spawner: execSpawner(['env']), rules: { deny: [{ tool: 'mcp__own__touch' }] } };
  const command = world.command(options, { ...OLDEST, mcpServers: { own: MCP_SERVER } });
  const asked = answerAll(command, 'deny');
  const touch = { tool: 'mcp__own.touch', input: { path: world.path('a') } };
  await command.send(script([exec('touch b'), touch, exec('touch c'), { text: 'Over' }]));
  expect(asked.map(({ detail }) => detail.command)).toEqual(['touch b', 'touch c']);
  const items = (await lastingItems(command.history())).filter(({ type }) => type === 'tool_call' || type === 'text');
  expect(items.map(({ name, status, text }) => text ?? `${name} ${status}`)).toEqual([
    'exec_command denied',
    'mcp__own__touch denied',
    'exec_command denied',
    'Over',
  ]);
});

test("a subagent that outlives its turn keeps that prompt's mode, though Codex does not say whose it is", async () => {
  const world = await codexWorld();
  const command = world.command(ASKING, OLDEST);
  const asked = answerAll(command, 'deny');
  await command.send(script([spawnAgent([{ ...world.write('a'), hold: 'edit' }, { hold: 'over' }])]));
  command.setPermissions('auto_edit');
  const later = command.send(script([{ hold: 'later' }]));
  await Promise.all([world.model.reached('edit'), world.model.reached('later')]);
  world.model.release('edit');
  await world.model.reached('over');
  world.model.release('later');
  await later;
  expect([asked.length, world.exists('a')]).toEqual([1, false]);
});
