import { AcpAdapter } from '@activecli/adapter-acp';
import { createWidgetRuntime } from '@activecli/widget-policy/node';
import { expect, it, onTestFinished } from 'vitest';
import { scratchFolder } from '../support/scratch.js';

/** Makes the permission request that its prompt holds, and says the outcome. It stands for agents unlike Gemini CLI. */
const AGENT = `
const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
let promptId;
require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params, result } = JSON.parse(line);
  if (method === 'session/prompt') {
    promptId = id;
    send({ id: 'ask' + id, method: 'session/request_permission', params: { sessionId: 'S', ...JSON.parse(params.prompt[0].text) } });
  } else if (method === undefined) {
    const content = { type: 'text', text: result.outcome.optionId ?? result.outcome.outcome };
    send({ method: 'session/update', params: { sessionId: 'S', update: { sessionUpdate: 'agent_message_chunk', content } } });
    send({ id: promptId, result: { stopReason: 'end_turn' } });
  } else {
    send({ id, result: { protocolVersion: 1, sessionId: 'S', modes: { currentModeId: 'ask', availableModes: [{ id: 'ask', name: 'Ask' }] } } });
  }
});`;

const ALL_OPTIONS = ['allow_always', 'allow_once', 'reject_always', 'reject_once'];
const edit = (...paths) => ({ kind: 'edit', locations: paths.map((path) => ({ path })) });

it.each([
  ['an edit', edit('a'), {}, 'allow_once', ['allow']],
  ['an edit that names no path', edit(), {}, 'cancelled', ['cancel']],
  ['a move out of the workspace', { ...edit('a', '../b'), kind: 'move' }, {}, 'cancelled', ['cancel']],
  ["an edit of the agent's configuration", edit('.agent/rules'), {}, 'cancelled', ['cancel']],
  ['a command', { kind: 'execute' }, {}, 'cancelled', ['cancel']],
  ['a forbidden command', { kind: 'execute' }, { permissionPolicy: { bash: 'deny' } }, 'reject_once', ['deny']],
  ['a call of no kind', {}, { permissionPolicy: { bash: 'auto' } }, 'cancelled', ['cancel']],
  ['a read', { kind: 'read' }, {}, 'allow_once', ['allow']],
  ['a read in plan', { kind: 'read' }, { permissionMode: 'plan' }, 'cancelled', ['cancel']],
  [
    'an edit that can only be allowed for good',
    edit('a'),
    { offered: ['allow_always'] },
    'cancelled',
    ['allow', 'cancel'],
  ],
])('answers an ACP request for %s', async (_, toolCall, { offered = ALL_OPTIONS, ...rules }, answer, log) => {
  const actions = [];
  const adapter = new AcpAdapter({
    executable: process.execPath,
    args: ['-e', AGENT],
    modes: { ask_before_edit: 'ask' },
    protectedPaths: ['.agent'],
  });
  const runtime = createWidgetRuntime(adapter, {
    workingDirectory: scratchFolder(),
    onDecision: ({ action }) => actions.push(action),
  });
  onTestFinished(() => runtime.stop());
  const options = offered.map((kind) => ({ kind, optionId: kind, name: kind }));
  const prompt = JSON.stringify({ toolCall: { toolCallId: 'T', ...toolCall }, options });

  expect([(await runtime.run({ prompt, ...rules })).text, actions]).toEqual([answer, log]);
});
