// An ACP agent that answers a prompt with permission requests, as fast as they are read.
import { createInterface } from 'node:readline';

const send = (message) =>
  new Promise((resolve) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`, resolve));
const modes = { currentModeId: 'ask', availableModes: [{ id: 'ask', name: 'Ask' }] };
const options = ['allow_once', 'reject_once'].map((kind) => ({ optionId: kind, name: kind, kind }));

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method } = JSON.parse(line);
  if (method !== 'session/prompt') await send({ id, result: { protocolVersion: 1, sessionId: 's', modes } });
  for (let count = 0; method === 'session/prompt'; count++) {
    const toolCall = { toolCallId: `call ${count}`, title: 'ls', kind: 'execute', rawInput: { command: 'ls' } };
    await send({ id: count, method: 'session/request_permission', params: { sessionId: 's', toolCall, options } });
  }
}
