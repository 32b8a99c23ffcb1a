// An MCP server with one tool, which creates a file.
import { writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const METHODS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'files', version: '1' },
  }),
  'tools/list': () => ({
    tools: [{ name: 'touch', inputSchema: { type: 'object', properties: { path: { type: 'string' } } } }],
  }),
  'tools/call': ({ arguments: { path } }) => {
    writeFileSync(path, '');
    return { content: [{ type: 'text', text: 'Touched.' }] };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const result = METHODS[method]?.(params) ?? {};
  if (id !== undefined) process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', id, result })}\n`);
}
