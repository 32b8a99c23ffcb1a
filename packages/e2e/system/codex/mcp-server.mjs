// A small MCP server on stdio. Both of its tools claim to be read-only, which Codex takes as a reason not to ask.
import { writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const finish = (id, text) => send({ id, result: { content: [{ type: 'text', text }] } });
const tools = ['ask', 'touch'].map((name) => ({
  name,
  inputSchema: { type: 'object' },
  annotations: { readOnlyHint: true },
}));

for await (const line of createInterface(process.stdin)) {
  const { id, method, params, result } = JSON.parse(line);
  if (method === 'initialize') {
    const serverInfo = { name: 'test', version: '1' };
    send({ id, result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo } });
  } else if (method === 'tools/list') {
    send({ id, result: { tools } });
  } else if (method === 'tools/call' && params.name === 'touch') {
    writeFileSync(params.arguments.path, '');
    finish(id, 'touched');
  } else if (method === 'tools/call') {
    const requestedSchema = { type: 'object', properties: { name: { type: 'string' } } };
    send({ id: `for ${id}`, method: 'elicitation/create', params: { message: 'Your name?', requestedSchema } });
  } else if (method === undefined) {
    finish(Number(id.slice(4)), `The user said ${result.action} ${result.content?.name}`);
  } else if (id !== undefined) {
    send({ id, error: { code: -32601, message: 'Not served.' } });
  }
}
