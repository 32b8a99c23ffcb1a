import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { script } from '@activecli/testing';
import { expect, it, onTestFinished } from 'vitest';
import { opencodeTools, opencodeWorld } from '../../test/support/opencode.js';

it('starts while npm does not answer, and leaves npm online for commands and MCP servers', async () => {
  const registry = createServer(() => {});
  await once(registry.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => registry.close().closeAllConnections());
  const world = await opencodeWorld();
  const env = { npm_config_offline: undefined, npm_config_registry: `http://127.0.0.1:${registry.address().port}` };
  const tell = (name) => `echo "offline: $npm_config_offline" > '${world.path(name)}'`;
  const mcpServers = { probe: { command: 'sh', args: ['-c', tell('server')] } };
  const command = world.command({ permissionMode: 'bypass', env }, { mcpServers });

  const { usage } = await command.send(script([opencodeTools.runCommand(tell('command')), { text: 'Done.' }]));

  expect([world.read('server'), world.read('command')]).toEqual(['offline: \n', 'offline: \n']);
  expect(usage).toMatchObject({ inputTokens: 200, outputTokens: 40 });
});

it("keeps the user's own plugins", async () => {
  const code = (name) => `import fs from 'node:fs';
    export const Mark = async () => (fs.writeFileSync(process.env.HOME + '/${name}', ''), {});`;
  const homeFiles = {
    '.config/opencode/opencode.json': { plugin: ['./in-file.mjs'] },
    '.config/opencode/in-file.mjs': code('file'),
    'inline.mjs': code('inline'),
  };
  const world = await opencodeWorld({ homeFiles });
  const env = { OPENCODE_CONFIG_CONTENT: JSON.stringify({ plugin: [join(world.home, 'inline.mjs')] }) };

  await world.command({ env }).start();

  expect(['file', 'inline'].filter((name) => existsSync(join(world.home, name)))).toEqual(['file', 'inline']);
});
