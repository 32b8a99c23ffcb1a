import { expect, test } from 'vitest';
import { CodexDecoder } from '../src/codex.js';
import { itemsOf, rollout } from './other-logs.js';

const NOW = Date.parse('2026-01-02T03:00:00.000Z');
const message = (method, params) => ({ method, params: { threadId: 'main', ...params }, emittedAtMs: NOW });
const failed = (error) => message('turn/completed', { turn: { id: 'turn', status: 'failed', error } });
const windowOf = ([usedPercent, resetsAt]) => ({ usedPercent, resetsAt });
const limits = (primary, secondary = [0, 9]) => ({
  method: 'account/rateLimits/updated',
  params: { rateLimits: { primary: windowOf(primary), secondary: windowOf(secondary) } },
});
const SPENT = { message: 'You’ve hit your usage limit.', codexErrorInfo: 'usageLimitExceeded' };

function decode(entries) {
  const decoder = new CodexDecoder();
  return entries.flatMap((entry) => decoder.decode(entry));
}

test.each([
  ['policyCapacityUnavailable', 'Try again later.', 'overloaded'],
  ['inferenceHookDenied', 'Denied.', 'refusal'],
  ['usageLimitExceeded', 'Your workspace is out of credits. Add credits to continue.', 'billing'],
  ['usageLimitExceeded', 'You hit your spend cap set in your workspace.', 'billing'],
  ['usageLimitExceeded', 'Worded anew.', 'rate_limit'],
  ['other', 'stream disconnected before completion: stream closed before response.completed', 'connection'],
  ['other', 'Incomplete response returned, reason: max_output_tokens', 'other'],
  [undefined, 'Quota exceeded. Check your plan and billing details.', 'billing'],
])('the failure %s, with "%s", is %s', (codexErrorInfo, text, kind) => {
  expect(decode([failed({ message: text, codexErrorInfo })])[0].error.apiFailure.kind).toBe(kind);
});

test.each([
  ['stream disconnected before completion: Incomplete response returned, reason: content_filter', 'refusal', null],
  ['We’re currently experiencing high demand, which may cause temporary errors.', 'server_error', null],
  ['Connection failed: error sending request', 'connection', null],
  ['rate limit exceeded: Please try again in 1m2.5s.', 'rate_limit', NOW + 62_500],
  ['rate limit exceeded: Please try again in 28ms.', 'rate_limit', NOW + 28],
])('a retry after "%s" is one for %s', (additionalDetails, kind, resetsAt) => {
  const codexErrorInfo = { responseStreamDisconnected: { httpStatusCode: null } };
  const error = { message: 'Reconnecting... 1/5', additionalDetails, codexErrorInfo };
  expect(decode([message('error', { willRetry: true, error })])).toMatchObject([
    { kind: 'retry', text: expect.stringContaining(additionalDetails), apiFailure: { kind, resetsAt } },
  ]);
});

test.each([
  [[100, 5], [40, 7], 5000],
  [[40, 5], [100, 7], 7000],
  [[104, 5], [100, 7], 7000],
])('with the windows %j and %j, a spent plan resets at %d', (primary, secondary, resetsAt) => {
  expect(decode([limits(primary, secondary), failed(SPENT)]).at(-1).error.apiFailure.resetsAt).toBe(resetsAt);
});

test("too many requests do not take the reset time of the plan's limit", () => {
  const error = { message: 'Failed', codexErrorInfo: { responseTooManyFailedAttempts: { httpStatusCode: 429 } } };
  const [end] = decode([limits([20, 5]), failed(error)]);
  expect(end.error.apiFailure).toEqual({ kind: 'rate_limit', status: 429, resetsAt: null });
});

test('a limit gives one notice when it is near, and one when it is reached', () => {
  const notices = decode([50, 91, 97, 100, 100].map((percent) => limits([percent, 5])));
  expect(notices).toMatchObject([
    { kind: 'rate_limit', text: 'A usage limit is near.', apiFailure: { resetsAt: 5000 } },
    { kind: 'rate_limit', text: 'A usage limit is reached.' },
  ]);
});

const { meta, turn, event, response } = rollout;
const KILLED = { type: 'commandExecution', id: 'call', command: 'sleep 9', status: 'failed' };

test.each([
  [137, 'after its turn', 'interrupted', null, (item, end) => [end, item]],
  [143, 'after its turn', 'interrupted', null, (item, end) => [end, item]],
  [137, 'in its turn', 'failed', 137, (item, end) => [item, end]],
  [143, 'in its turn', 'failed', 143, (item, end) => [item, end]],
])('a command that ends with %i %s is %s, live and in a rollout', async (code, _, status, exitCode, order) => {
  const item = { ...KILLED, exitCode: code };
  const completed = message('item/completed', { turnId: 'turn', item });
  const interrupted = message('turn/completed', { turn: { id: 'turn', status: 'interrupted' } });
  const written = response('function_call', { call_id: 'call', name: 'exec_command', arguments: '{"cmd":"sleep 9"}' });
  const stored = order(event('item_completed', { turn_id: 'turn', item }), event('turn_aborted'));
  for (const entries of [order(completed, interrupted), [meta('main'), turn('turn'), written, ...stored]]) {
    const call = (await itemsOf(entries)).find(({ type }) => type === 'tool_call');
    expect(call).toMatchObject({ status, detail: { exitCode } });
  }
});

test("a subagent's call has the model of a launch that has not yet named its thread", () => {
  const launch = { type: 'collabAgentToolCall', id: 'launch', tool: 'spawnAgent', status: 'inProgress' };
  const tokenUsage = { total: { inputTokens: 1 }, last: { inputTokens: 1 } };
  const modelOf = (model) =>
    decode([
      { method: 'thread/started', params: { thread: { id: 'main', model: 'large' } } },
      message('item/started', { item: { ...launch, model } }),
      message('thread/tokenUsage/updated', { threadId: 'sub', tokenUsage }),
    ]).at(-1).model;
  expect([modelOf('small'), modelOf('')]).toEqual(['small', 'large']);
});
