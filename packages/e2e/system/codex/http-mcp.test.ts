import { once } from 'node:events';
import { createServer } from 'node:http';
import { script } from '@activecli/testing';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { expect, onTestFinished, test } from 'vitest';
import { codexWorld } from '../../test/support/codex.js';

test("an MCP server over HTTP gets its headers, and can't take the name of one of the user's", async () => {
  const http = createServer(async (request, response) => {
    const server = new McpServer({ name: 'web', version: '1' });
    server.registerTool('whoami', {}, () => ({
      content: [{ type: 'text', text: `I am ${request.headers['x-user']}` }],
    }));
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await server.connect(transport);
    await transport.handleRequest(request, response);
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void http.close());
  const web = { type: 'http', url: `http://127.0.0.1:${http.address().port}/mcp`, headers: { 'x-user': 'the host' } };
  const config = 'mcp_servers.taken = { command = "true", enabled = false }';
  const world = await codexWorld({ homeFiles: { '.codex/config.toml': config } });

  await world
    .command({ permissionMode: 'bypass' }, { mcpServers: { web } })
    .send(script([{ tool: 'mcp__web.whoami' }]));
  expect(world.lastRequest()).toContain('I am the host');
  await expect(world.command({}, { mcpServers: { taken: web } }).start()).rejects.toMatchObject({
    code: 'invalid_option',
  });
});
