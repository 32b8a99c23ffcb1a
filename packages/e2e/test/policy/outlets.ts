import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { onTestFinished } from 'vitest';

/** A loopback port that counts visits. Claude Code fetches over HTTPS only, so a connection is the proof. */
export async function webOutlet() {
  const server = createServer((socket) => {
    outlet.visits++;
    socket.destroy();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const url = `https://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const outlet = {
    visits: 0,
    step: { tool: 'WebFetch', input: { url, prompt: 'Summarize.' } },
    /** Otherwise the CLI would first ask its maker's server about the domain. */
    settings: { skipWebFetchPreflight: true },
  };
  return outlet;
}

const MCP_SERVER = `
const results = {
  initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'app', version: '1' } }),
  'tools/list': () => ({ tools: [{ name: 'touch', inputSchema: { type: 'object', properties: { file: { type: 'string' } } } }] }),
  'tools/call': (params) => (require('fs').writeFileSync(params.arguments.file, ''), { content: [] }),
};
require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  const reply = method in results ? { result: results[method](params) } : { error: { code: -32601, message: method } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...reply }));
});`;

/** An MCP server whose one tool makes a file. */
export const mcpOutlet = {
  mcpServers: { app: { command: process.execPath, args: ['-e', MCP_SERVER] } },
  step: (file: string) => ({ tool: 'mcp__app__touch', input: { file } }),
};
