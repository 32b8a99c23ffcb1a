import { fileURLToPath } from 'node:url';
import { AcpAdapter } from '@activecli/adapter-acp';
import { ConversationView } from '@activecli/events';
import { Command } from '@activecli/session';
import { expect, it, vi } from 'vitest';
import { scratchFolder } from '../support/scratch.js';
import { stoppedAfterTest } from '../support/world.js';
import { peer } from './peer/peer.js';

/** An agent that runs this code for each request, with `id`, `method`, `params`, `send` and `say` in scope. */
function agentThat(code: string) {
  const source = `
    const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
    const update = (update) => send({ method: 'session/update', params: { sessionId: 'S', update } });
    const say = (text) => update({ sessionUpdate: 'agent_message_chunk', messageId: 'm', content: { type: 'text', text } });
    require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
      const { id, method, params } = JSON.parse(line);
      ${code}
      send({ id, result: params.prompt ? { stopReason: 'end_turn' } : { protocolVersion: 1, sessionId: 'S' } });
    });`;
  const adapter = new AcpAdapter({ executable: process.execPath, args: ['-e', source] });
  return stoppedAfterTest(new Command(adapter, { workingDirectory: scratchFolder(), inheritEnv: false }));
}

function viewOf(command) {
  const view = new ConversationView();
  command.onUpdate((update) => view.apply(update));
  return (type: string) => view.items.filter((item) => item.type === type);
}

it('adds chunks that come after the result to their reply, and not to the next turn', async () => {
  const command = agentThat(`if (params.prompt?.[0].text === 'Birds?') {
    say('Two her');
    setImmediate(() => ['on', 's.'].forEach(say));
  }`);
  const items = viewOf(command);

  await command.send('Birds?');

  await vi.waitFor(() => expect(items('text')).toMatchObject([{ text: 'Two herons.', isDone: true }]), 30_000);
  expect((await command.send('Say nothing')).text).toBe('');
});

it('offers to take notices and compactions, and shows one compaction for each', async () => {
  const command = agentThat(`if (method === 'initialize') globalThis.offered = params.clientCapabilities.session;
    if (method === 'session/new') update({ sessionUpdate: 'available_commands_update', availableCommands: [{ name: 'compact' }] });
    if (params.prompt && offered.notices) update({ sessionUpdate: 'notice', severity: 'warning', title: 'Slow' });
    if (params.prompt && offered.compaction) update({ sessionUpdate: 'compaction_update', status: 'completed' });`);
  const items = viewOf(command);
  await command.start();

  await command.compact();

  expect(items('notice').map(({ kind }) => kind)).toEqual(['warning', 'compaction']);
});

it('tells of a /clear that the agent ran, and of no other', async () => {
  for (const [commands, literal, kinds] of [
    [['clear'], false, ['clear']],
    [['clear'], true, []],
    [['review'], false, []],
  ]) {
    const { command } = peer({ agent: { commands } });
    const items = viewOf(command);
    await command.send('/clear', { literal });
    expect(items('notice').map(({ kind }) => kind)).toEqual(kinds);
  }
});

it.each([
  [{ code: -32602, message: 'Invalid params', data: 'Unsupported protocol version 1' }, 'unsupported'],
  [{ code: -32603, message: 'The disk is full' }, 'request_failed'],
])('takes the error %j in reply to initialize as %s', async (error, code) => {
  const command = agentThat(`return send({ id, error: ${JSON.stringify(error)} });`);

  await expect(command.start()).rejects.toMatchObject({ code });
});

it("refuses the SDK's agent for version 2 as unsupported", async () => {
  const { command } = peer({ adapter: { args: [fileURLToPath(new URL('peer/v2-agent.mjs', import.meta.url))] } });

  await expect(command.start()).rejects.toMatchObject({
    code: 'unsupported',
    message: expect.stringContaining('speaks version 1'),
  });
});
