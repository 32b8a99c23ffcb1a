import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

/** Starts an MCP server on loopback, whose one tool says hello and changes nothing. @returns Its address. */
export async function startMcpServer(): Promise<string> {
  const server = createServer((request, response) => void answer(request, response).catch(() => response.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}

async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
  // The SDK is slow to load, so the widget's start does not wait for it.
  const { McpServer } = await import('@modelcontextprotocol/sdk/server/mcp.js');
  const { StreamableHTTPServerTransport } = await import('@modelcontextprotocol/sdk/server/streamableHttp.js');
  const mcp = new McpServer({ name: 'demo', version: '1' });
  mcp.registerTool('greet', { description: 'Says hello.' }, () => ({
    content: [{ type: 'text', text: 'Hello from the MCP server.' }],
  }));
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
  response.on('close', () => void mcp.close());
  await mcp.connect(transport);
  await transport.handleRequest(request, response);
}
