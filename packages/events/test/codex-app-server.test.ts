import { expect, test } from 'vitest';
import { CodexDecoder, readCodexCall } from '../src/codex.js';
import { ConversationView } from '../src/index.js';

const message = (method, params, threadId = 'main') => ({ method, params: { threadId, turnId: 'turn', ...params } });
const started = (id = 'turn', rootTurnId = id, threadId = 'main') =>
  message('turn/started', { turn: { id, rootTurnId } }, threadId);
const ended = (status, more = {}) => message('turn/completed', { turn: { id: 'turn', status, ...more } });
const completed = (item, threadId?) => message('item/completed', { item }, threadId);
const delta = (text) => message('item/agentMessage/delta', { itemId: 'reply', delta: text });
const counted = (total, last) =>
  message('thread/tokenUsage/updated', { tokenUsage: { total: { inputTokens: total }, last: { inputTokens: last } } });
const PROMPT = { type: 'userMessage', id: 'prompt', content: [{ type: 'text', text: 'Hello' }] };
const SLEEP = { type: 'commandExecution', id: 'call', command: "/bin/bash -lc 'sleep 9'" };

function decode(entries) {
  const decoder = new CodexDecoder();
  return entries.flatMap((entry) => decoder.decode(entry));
}

function itemsOf(entries) {
  const view = new ConversationView();
  for (const update of decode(entries)) view.apply(update);
  return view.items;
}

test.each([
  ['/bin/bash -lc pwd', 'pwd'],
  [String.raw`/bin/zsh -lc "echo 'a' \"b\" "'$c \d'`, String.raw`echo 'a' "b" $c \d`],
  ["/usr/bin/sh -c ':; touch a\ntouch b'", 'touch a\ntouch b'],
  ["/usr/bin/sh -c ':; sleep 0.3; touch a'", 'touch a'],
  ['./bash -lc pwd', './bash -lc pwd'],
  ["/tmp/bin/bash -lc 'ls -l'", "/tmp/bin/bash -lc 'ls -l'"],
])('shows the command %j as %j', (command, shown) => {
  expect(readCodexCall({ type: 'commandExecution', command }).detail.command).toBe(shown);
});

test('a reply ends with the text that Codex stored, whatever was streamed', () => {
  const reply = (text) => completed({ type: 'agentMessage', id: 'reply', text });
  for (const streamed of [[], ['One '], ['One ', 'two'], ['Other']]) {
    expect(itemsOf([...streamed.map(delta), reply('One two')])).toMatchObject([{ type: 'text', text: 'One two' }]);
  }
});

test('the parts of a reasoning summary are paragraphs, streamed or not', () => {
  const part = (summaryIndex, text) =>
    message('item/reasoning/summaryTextDelta', { itemId: 'thought', summaryIndex, delta: text });
  const whole = completed({ type: 'reasoning', id: 'thought', summary: ['One', 'Two'] });
  expect(decode([part(0, 'One'), part(1, 'Two'), whole]).map(({ text }) => text)).toEqual(['One', '\n\nTwo', '']);
  expect(decode([whole])[0].text).toBe('One\n\nTwo');
});

test.each([
  ['an interrupt', ended('interrupted')],
  ['a retry', message('error', { willRetry: true, error: { message: 'Reconnecting' } })],
  ['a steered prompt', completed(PROMPT)],
])('a reply that %s cuts short is erased', (_, entry) => {
  expect(itemsOf([started(), delta('Half'), entry]).map(({ type }) => type)).not.toContain('text');
});

test('a count that Codex repeats is not added, on a resume, around a compaction or after a rewind', () => {
  const prompt = message('item/started', { item: PROMPT });
  const reverted = message('thread/reverted', {});
  const entries = [counted(50, 50), prompt, counted(60, 10), counted(60, 10), reverted, prompt, counted(60, 7)];
  expect(decode(entries).flatMap(({ usage }) => usage?.inputTokens ?? [])).toEqual([10, 7]);
});

test('a command that outlives its turn is a task until it ends', () => {
  const running = [started(), message('item/started', { item: SLEEP }), ended('completed')];
  const statuses = (entries) => itemsOf(entries).map(({ type, status }) => `${type} ${status}`);
  expect(statuses(running)).toEqual(expect.arrayContaining(['task running']));
  expect(statuses(running)).not.toContain('tool_call interrupted');
  expect(statuses([...running, completed({ ...SLEEP, status: 'failed', exitCode: -1 })])).toEqual([
    'tool_call interrupted',
    'task stopped',
    'turn_end completed',
  ]);
});

test('a subagent that starts before its launch names it adds no prompt, and ends up under that call', () => {
  const launch = {
    type: 'subAgentActivity',
    id: 'launch',
    kind: 'started',
    agentThreadId: 'sub',
    agentPath: '/root/a',
  };
  const reply = { type: 'agentMessage', id: 'reply', text: 'Done' };
  const entries = [started(), started('own', 'turn', 'sub'), completed(PROMPT, 'sub'), completed(launch)];
  expect(itemsOf([...entries, completed(reply, 'sub')])).toMatchObject([
    { type: 'task', status: 'running', toolCallId: 'launch', description: '/root/a' },
    { type: 'tool_call', name: 'spawn_agent' },
    { type: 'text', parentId: 'launch' },
  ]);
});

test.each([
  ['contextWindowExceeded', 'prompt_too_long'],
  [{ httpConnectionFailed: { httpStatusCode: null } }, 'connection'],
  [{ httpConnectionFailed: { httpStatusCode: 401 } }, 'sign_in'],
  [{ responseTooManyFailedAttempts: { httpStatusCode: 429 } }, 'rate_limit'],
])('reads the failure %j as %s', (codexErrorInfo, kind) => {
  const [end] = decode([ended('failed', { error: { message: 'Failed', codexErrorInfo } })]);
  expect(end).toMatchObject({ status: 'failed', error: { reason: 'api_error', apiFailure: { kind } } });
});

test('no field of any form makes the decoder throw, or give an update that JSON would change', () => {
  const patch = { type: 'fileChange', id: 'patch', changes: [{ path: 'a', kind: { type: 'add' }, diff: 'x\n' }] };
  const mcp = { type: 'mcpToolCall', id: 'mcp', server: 's', tool: 't', arguments: {}, result: { content: [] } };
  const launch = { type: 'collabAgentToolCall', id: 'launch', tool: 'spawnAgent', receiverThreadIds: ['sub'] };
  const plan = message('turn/plan/updated', { plan: [{ step: 'One', status: 'pending' }] });
  const entries = [PROMPT, SLEEP, patch, mcp, launch].map((item) => completed(item));
  entries.push(started(), delta('a'), counted(2, 1), plan, ended('failed', { error: { codexErrorInfo: {} } }));
  const damaged = (value) =>
    typeof value === 'object'
      ? Object.keys(value).flatMap((key) =>
          [null, 7, 'word', [[]], {}, ...damaged(value[key])].map((odd) =>
            Object.assign(structuredClone(value), { [key]: odd }),
          ),
        )
      : [];
  const updates = decode(entries.flatMap(damaged));
  expect(updates.length).toBeGreaterThan(100);
  expect(JSON.parse(JSON.stringify(updates))).toStrictEqual(updates);
});

test.each([
  [{ exitCode: null, aggregatedOutput: null }, 'interrupted'],
  [{ exitCode: 3, aggregatedOutput: null }, 'failed'],
  [{ exitCode: null, aggregatedOutput: 'No such shell' }, 'failed'],
])('a command that Codex calls failed, with %j, is %s', (fields, status) => {
  expect(itemsOf([completed({ ...SLEEP, status: 'failed', ...fields })])).toMatchObject([{ status }]);
});

test('a warning about the settings is a notice, though it names no thread', () => {
  const warning = { method: 'configWarning', params: { summary: 'Unknown key.', details: 'See line 2.' } };
  expect(itemsOf([warning, warning])).toMatchObject([
    { type: 'notice', kind: 'warning', text: 'Unknown key. See line 2.' },
  ]);
});
