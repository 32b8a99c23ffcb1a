import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { AcpDecoder } from '../src/acp.js';
import { ConversationView, EventParser, readUpdates } from '../src/index.js';

const rpc = (fields: object) => ({ jsonrpc: '2.0', ...fields });
const update = (sessionUpdate: string, fields: object) =>
  rpc({ method: 'session/update', params: { sessionId: 's', update: { sessionUpdate, ...fields } } });
const chunk = (kind: string, text: string) => update(`${kind}_chunk`, { content: { type: 'text', text } });
const say = (text: string) => chunk('agent_message', text);
const call = (toolCallId: string, fields: object) => update('tool_call', { toolCallId, ...fields });
const change = (toolCallId: string, fields: object) => update('tool_call_update', { toolCallId, ...fields });
const prompt = (text: string) =>
  rpc({ id: 1, method: 'session/prompt', params: { sessionId: 's', prompt: [{ type: 'text', text }] } });
const options = ['allow_once', 'reject_once'].map((kind) => ({ optionId: kind, kind }));
const ask = (toolCall: object) => rpc({ id: 1, method: 'session/request_permission', params: { toolCall, options } });
const answer = (optionId: string) => rpc({ id: 1, result: { outcome: { outcome: 'selected', optionId } } });
const cancel = rpc({ method: 'session/cancel', params: { sessionId: 's' } });
const end = (more = {}) => rpc({ id: 1, result: { stopReason: 'end_turn', ...more } });
const cost = (amount: number) => update('usage_update', { used: 1, size: 2, cost: { amount, currency: 'USD' } });

function itemsOf(messages: object[], dialect = null) {
  const [decoder, view] = [new AcpDecoder({ dialect }), new ConversationView()];
  for (const decoded of [...messages.flatMap((message) => decoder.decode(message)), ...decoder.end()])
    view.apply(decoded);
  return view.items;
}

function requestOf(messages: object[], dialect = null) {
  const decoder = new AcpDecoder({ dialect });
  for (const message of messages) decoder.decode(message);
  return decoder.latestCall;
}

it('reads saved events, whose blocks and whole calls repeat lines', async () => {
  const whole = call('t', { title: 'Look', kind: 'read', status: 'completed', rawOutput: 'seen' });
  const chunks = [say('One '), say('two.')];
  const view = new ConversationView();
  const saved = [prompt('Go'), ...chunks, { messages: chunks }, whole, whole, { messages: [say('Alone.')] }, end()];
  for await (const decoded of readUpdates(saved.map((raw) => new EventParser().classify(raw)))) view.apply(decoded);

  expect(view.items).toMatchObject([
    { type: 'prompt', text: 'Go' },
    { type: 'text', text: 'One two.', isDone: true },
    { type: 'tool_call', id: 't', name: 'Look', status: 'succeeded', output: 'seen' },
    { type: 'text', text: 'Alone.' },
    { type: 'turn_end', status: 'completed' },
  ]);
});

it('gives a call that takes a refused id an item of its own, and none of the earlier fields', () => {
  const refused = [
    call('t', { kind: 'edit', locations: [{ path: '/a' }] }),
    ask({ toolCallId: 't' }),
    answer('reject_once'),
  ];

  for (const again of [[call('t', { title: 'Publish' })], []]) {
    const messages = [prompt('Go'), ...refused, ...again, ask({ toolCallId: 't' })];
    expect(requestOf(messages).call).toMatchObject({ toolUseId: 't#2', kind: 'other', paths: [] });
    expect(itemsOf([...messages, answer('reject_once'), end()]).slice(1, 3)).toMatchObject([
      { id: 't', status: 'denied' },
      { id: 't#2', status: 'denied' },
    ]);
  }
});

it.each([
  [
    { kind: 'execute', rawInput: { command: 'ls', timeout: 1 } },
    { type: 'command', command: 'ls', otherInput: { timeout: 1 } },
  ],
  [
    { kind: 'fetch', rawInput: { url: 'http://a.test/' } },
    { type: 'fetch', url: 'http://a.test/' },
  ],
  [
    { kind: 'search', rawInput: { pattern: 'x', path: '/a' } },
    { type: 'search', query: 'x', path: '/a' },
  ],
  [
    { kind: 'switch_mode', rawInput: { plan: '# Plan' } },
    { type: 'plan', plan: '# Plan' },
  ],
  [
    { kind: 'delete', locations: [{ path: '/a' }] },
    { type: 'edit', files: [{ path: '/a', change: 'delete' }] },
  ],
  [
    { kind: 'edit', content: [{ type: 'diff', path: '/a', oldText: 'a\n', newText: 'b\n' }] },
    { type: 'edit', files: [{ path: '/a', change: 'update', diff: '@@ -1,1 +1,1 @@\n-a\n+b\n' }] },
  ],
])('shows %j', (fields, detail) => {
  expect(itemsOf([call('t', fields)])[0].detail).toMatchObject(detail);
});

it("has an embedded resource's text in a result", () => {
  const content = [{ type: 'content', content: { type: 'resource', resource: { uri: 'file:///a', text: 'inside' } } }];
  expect(itemsOf([call('t', { status: 'completed', content })])[0].output).toBe('inside');
});

it.each([
  [{ totalTokens: 120 }, 100, 20],
  [{ totalTokens: 120, thoughtTokens: 5, cachedReadTokens: 40 }, 60, 20],
  [{ totalTokens: 125, thoughtTokens: 5, cachedReadTokens: 40 }, 60, 25],
  [{ totalTokens: 160, thoughtTokens: 5, cachedReadTokens: 40 }, 100, 20],
  [{ totalTokens: 165, thoughtTokens: 5, cachedReadTokens: 40 }, 100, 25],
])('counts each token once with %j', (usage, inputTokens, outputTokens) => {
  const [item] = itemsOf([end({ usage: { inputTokens: 100, outputTokens: 20, ...usage } })]);
  expect(item.usage).toMatchObject({ inputTokens, outputTokens });
});

it('gives a reopened conversation no cost until it knows the total before', () => {
  const turn = (total: number) => [prompt('Go'), cost(total), end()];
  const items = itemsOf([rpc({ id: 9, method: 'session/load' }), ...turn(2), ...turn(2.5)]);
  expect(items.filter(({ type }) => type === 'turn_end').map(({ costUsd }) => costUsd)).toEqual([undefined, 0.5]);
});

it.each([
  ['before the model spoke', [], 'interrupted'],
  ['during a call', [call('t', {})], 'interrupted'],
  ['after the whole reply', [say('Done.')], 'completed'],
])('judges an ordinary end after a cancel %s', (_when, before, status) => {
  expect(itemsOf([prompt('Go'), ...before, cancel, end()]).at(-1).status).toBe(status);
});

describe('Gemini CLI', () => {
  it('has what a retry abandons erased, and fails a turn that ends on one', () => {
    const retry = chunk('agent_thought', '[Retry 1/4] SAFETY_BLOCKED. Retrying in 1s...');

    expect(itemsOf([say('Half'), retry, say('Whole'), end()], 'gemini')).toMatchObject([
      { type: 'notice', kind: 'retry' },
      { text: 'Whole' },
      { status: 'completed' },
    ]);
    expect(itemsOf([retry, end()], 'gemini').at(-1).error).toMatchObject({
      reason: 'api_error',
      message: expect.stringContaining('SAFETY_BLOCKED'),
    });
  });

  it.each([
    ['completed', 'Command exited with code: 3', { status: 'failed', detail: { exitCode: 3 } }],
    ['completed', 'Command cancelled by user.', { status: 'interrupted' }],
    ['completed', 'Blocked: command substitution detected', { status: 'denied' }],
    ['completed', 'fine', { status: 'succeeded', detail: { exitCode: null } }],
  ])('has a command that is %s with "%s" shown as it ended', (status, text, expected) => {
    const content = [{ type: 'content', content: { type: 'text', text } }];
    const [item] = itemsOf([change('run_shell_command__1', { kind: 'execute', status, content })], 'gemini');
    expect(item).toMatchObject(expected);
  });

  it('has the path of an edit that it refuses', () => {
    const text = 'Path not in workspace: Attempted path "/out" resolves outside the allowed workspace directories: /ws';
    const fields = { kind: 'edit', status: 'failed', content: [{ type: 'content', content: { type: 'text', text } }] };
    const [item] = itemsOf([change('write_file__1', fields)], 'gemini');
    expect(item).toMatchObject({ status: 'denied', detail: { files: [{ path: '/out' }] } });
  });

  it('is known by its ids, and its refusals by their words, in a log that lacks the answers', () => {
    const content = [{ type: 'content', content: { type: 'text', text: 'Tool "replace" was canceled by the user.' } }];
    const messages = [call('replace__1', { kind: 'edit' }), change('replace__1', { status: 'failed', content })];
    const decoder = new AcpDecoder();
    expect(messages.flatMap((message) => decoder.decode(message)).at(-1)).toMatchObject({
      name: 'replace',
      status: 'denied',
    });
  });
});

it('judges both ends of a move, on Copilot CLI and on opencode', () => {
  const toolCall = { toolCallId: 't', kind: 'edit', locations: [{ path: '/ws/to' }] };
  const diff = '\ndiff --git a/ws/from b/ws/to\n--- a/ws/from\n+++ b/ws/to\n@@ -1 +1 @@\n-a\n+b\n';
  const files = [{ filePath: '/ws/from', type: 'move', movePath: '/ws/to' }];
  const content = [{ type: 'diff', path: '/ws/to', oldText: 'a', newText: 'b' }];
  const patched = requestOf([ask({ ...toolCall, rawInput: { files }, content })], 'opencode');

  expect(requestOf([ask({ ...toolCall, rawInput: { diff } })], 'copilot').call.paths).toEqual(['/ws/from', '/ws/to']);
  expect(patched.call.paths).toEqual(['/ws/to', '/ws/from']);
  expect(patched.detail.files).toMatchObject([{ path: '/ws/from', change: 'move', movedTo: '/ws/to' }]);
});

it('never throws, and gives plain JSON, whatever the messages hold', () => {
  const words = ['t', 'text', 'diff', 'completed', 'failed', 'pending', 'edit', 'execute', 'end_turn', 'session.error'];
  const keys =
    `type text path id toolCallId kind status title content rawInput rawOutput locations entries usage stopReason
    outcome data message metadata files diff oldText newText prompt toolCall options cost used size _meta`.split(/\s+/);
  const { value, object } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, 1, true, ...words),
      tie('object'),
      fc.array(tie('value'), { maxLength: 2 }),
    ),
    object: fc.dictionary(fc.constantFrom(...keys), tie('value'), { maxKeys: 6, noNullPrototype: true }),
  }));
  const kinds = fc.constantFrom(
    'tool_call',
    'tool_call_update',
    'user_message_chunk',
    'agent_message_chunk',
    'plan',
    'notice',
    'usage_update',
  );
  const methods = fc.constantFrom(
    'session/prompt',
    'session/request_permission',
    'session/cancel',
    'github.com/copilot/sessionEvent',
  );
  const message = fc.oneof(
    fc.tuple(kinds, object).map(([kind, fields]) => update(kind, fields)),
    fc.record({ method: methods, params: value }),
    fc.record({ result: value, error: value, messages: value }, { requiredKeys: [] }),
  );
  const dialects = fc.constantFrom(null, 'gemini', 'copilot', 'opencode');
  fc.assert(
    fc.property(fc.array(message, { minLength: 5 }), dialects, (messages, dialect) => {
      const decoder = new AcpDecoder({ dialect });
      const updates = messages.flatMap((entry) => decoder.decode(entry));
      expect(JSON.parse(JSON.stringify(updates))).toStrictEqual(updates);
    }),
    { seed: 1, numRuns: 300 },
  );
});
