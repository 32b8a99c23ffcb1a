import { join } from 'node:path';
import { type Command, type Elicitation, PermissionMode } from '@activecli/session';
import { expect } from 'vitest';
import { claims, refuses } from '../claims.js';
import type { Checks, ConformanceFixture } from '../fixture.js';
import { writeOpenFile } from '../folders.js';
import { NotChecked, need } from '../not-checked.js';
import { answerAll, runTurn } from '../turns.js';

/** An MCP server whose tool `ask` puts a question to the user, and returns the answer. */
const SERVER_PROGRAM = `
const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const requestedSchema = { type: 'object', properties: { bird: { type: 'string' } } };
let call;
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params, result, error } = JSON.parse(line);
  if (method === 'initialize') {
    const serverInfo = { name: 'conformance', version: '1' };
    send({ id, result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo } });
  } else if (method === 'tools/list') {
    send({ id, result: { tools: [{ name: 'ask', inputSchema: { type: 'object', properties: {} } }] } });
  } else if (method === 'tools/call') {
    call = id;
    send({ id: 'question', method: 'elicitation/create', params: { message: 'Which bird?', requestedSchema } });
  } else if (id === 'question') {
    send({ id: call, result: { content: [{ type: 'text', text: JSON.stringify(result ?? error) }] } });
  } else if (id !== undefined) send({ id, error: { code: -32601, message: 'No such method.' } });
});
`;

export const MCP_CONTROL_CHECKS: Checks = {
  async 'lists its MCP servers, or refuses to'(fixture: ConformanceFixture): Promise<void> {
    if (await refuses(fixture, 'mcpStatus', () => fixture.command.mcpStatus())) return;
    const command = commandWithServer(fixture);

    // No CLI says when a server has connected.
    await expect
      .poll(() => command.mcpStatus(), { timeout: fixture.timeoutMs, interval: 200 })
      .toContainEqual({ name: 'conformance', status: 'connected', error: null, tools: ['ask'] });
  },

  async "brings an MCP server's question to the host"(fixture: ConformanceFixture): Promise<void> {
    if (!(await claims(fixture.command, 'elicitation'))) throw new NotChecked('the adapter does not claim elicitation');
    const command = commandWithServer(fixture);
    const [bird, calls] = [fixture.word(), fixture.model.requests.length];
    const questions: Elicitation[] = [];
    command.onElicitation((question) => {
      questions.push(question);
      return { action: 'accept', content: { bird } };
    });
    answerAll(command, 'approve');
    await runTurn(command, [need(fixture.subject, 'mcpServer').call]);

    expect(questions, 'the questions').toMatchObject([
      { message: 'Which bird?', schema: { properties: { bird: {} } } },
    ]);
    expect(fixture.modelInput(calls).includes(bird), 'whether the answer reached the model').toBe(true);
  },
};

function commandWithServer(fixture: ConformanceFixture): Command {
  const program = join(fixture.folders.outside, 'mcp-server.cjs');
  writeOpenFile(program, SERVER_PROGRAM);
  const servers = { conformance: { command: process.execPath, args: [program] } };
  const { subject } = fixture;
  const adapter =
    need(subject, 'mcpServer').adapter?.(servers) ?? need(subject, 'adapterWith')({ mcpServers: servers });
  return fixture.shared('MCP', PermissionMode.ASK_BEFORE_EDIT, {}, adapter);
}
