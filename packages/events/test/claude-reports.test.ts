import { describe, expect, test } from 'vitest';
import { readLog, readUpdates } from '../src/index.js';
import { assistant, jsonl, text, toolResult, toolUse, user } from './support.js';
import { asks, delta, itemsOf, link, outline, says, updatesOf, viewOf } from './updates-support.js';

const reply = (uuid, block, fields = {}) =>
  assistant({ id: `msg_of_the_line_${uuid}`, model: 'm', content: [block] }, { uuid, ...fields });
const system = (subtype, fields = {}) => ({ type: 'system', subtype, ...fields });
const result = (fields = {}) => ({ type: 'result', subtype: 'success', ...fields });
const failure = (content) => ({ ...toolResult('c', content), is_error: true });

describe('a withdrawn reply', () => {
  const first = [
    reply('a', text('Kept')),
    reply('b', toolUse('ran', 'Bash', { command: 'ls' })),
    user([toolResult('ran', 'ok')]),
    reply('c', { type: 'thinking', thinking: 'Hm' }),
    reply('d', text('Refused')),
    reply('e', toolUse('c', 'Bash', { command: 'rm a' })),
  ];
  const named = ['b', 'c', 'd', 'e', 'unknown'];
  const fallback = system('model_refusal_fallback', { retracted_message_uuids: named });

  test.each([
    ['the next reply', [reply('f', text('Again'), { supersedes: named })]],
    ['a fallback', [fallback, user([failure('Discarded')]), reply('f', text('Again'))]],
    ['both', [reply('f', text('Again'), { supersedes: named }), fallback]],
  ])('is erased when %s names it, but for a call that ran', async (_, later) => {
    const items = await itemsOf([...first, ...later, result()]);
    expect(outline(items)).toEqual(['text Kept', 'Bash succeeded', 'text Again', 'turn_end completed']);
  });
});

describe('the status of a call', () => {
  const REJECTED = "The user doesn't want to proceed with this tool use.";
  const CUT_OFF = 'This command was cut off: it was killed while Claude Code was shutting down, so check.';
  const rejection = { toolDenialKind: 'user-rejected' };
  const call = [asks('p', null, 'Go'), says('a', 'p', toolUse('c', 'Bash', { command: 'ls' }))];

  test.each([
    ['denied', REJECTED, { entrypoint: 'cli', ...rejection }],
    ['interrupted', REJECTED, { entrypoint: 'sdk-cli', ...rejection }],
    ['denied', REJECTED, { entrypoint: 'sdk-cli', ...rejection, permissionDecision: { decision: 'reject' } }],
    ['denied', REJECTED, { entrypoint: 'sdk-cli', toolDenialKind: 'permission-rule' }],
    ['interrupted', 'Tool permission request failed: Error: Stream closed', { toolDenialKind: 'permission-rule' }],
    ['interrupted', `Exit code 137\n\n${CUT_OFF}`, {}],
    ['failed', 'Exit code 137\nKilled', {}],
  ])('is %s for "%s" with %j', async (status, content, fields) => {
    const items = await itemsOf([...call, link('r', 'a', user([failure(content)], fields))]);
    expect(items[1].status).toBe(status);
  });

  test("with no result is interrupted once the log shows the CLI's exit, and open until then", async () => {
    const exit = { type: 'cost-state', sessionId: 's' };
    expect(outline(await itemsOf([...call, exit]))).toEqual(['prompt Go', 'Bash interrupted', 'turn_end interrupted']);
    expect(outline(await itemsOf([call[0], exit, call[1]]))).toEqual(['prompt Go', 'Bash pending']);
  });
});

test('a cost that the CLI guessed is left out of a captured turn', async () => {
  const byModel = { local: { costUSD: 2, costBasis: 'unknown' }, m: { costUSD: 1, costBasis: 'list' } };
  const items = await itemsOf([
    result({ total_cost_usd: 3, modelUsage: byModel }),
    result({ total_cost_usd: 6, modelUsage: byModel, model_usage_since_last_result: byModel }),
    result({ total_cost_usd: 7, modelUsage: byModel, model_usage_since_last_result: { m: byModel.m } }),
  ]);
  expect(items.map(({ costUsd }) => costUsd)).toEqual([undefined, undefined, 1]);
});

test("a model call that names no model has the conversation's", async () => {
  const updates = await updatesOf([system('init', { model: 'm' }), delta(0, { type: 'text_delta', text: 'Hi' })]);
  expect(updates.filter(({ type }) => type === 'usage').map(({ model }) => model)).toEqual(['m', 'm']);
});

test.each(['cloud_credential_error', 'oauth_org_not_allowed', 'account_on_hold', 'verification_required'])(
  'the failure %s is one of signing in',
  async (error) => {
    const [notice] = await itemsOf([system('api_retry', { error })]);
    expect(notice.apiFailure.kind).toBe('sign_in');
  },
);

test.each([
  system('api_retry', { retry_delay_ms: 30_000.4, written_at: '2030-01-01T00:00:00Z' }),
  system('api_error', { retryInMs: 30_000, timestamp: '2030-01-01T00:00:00Z' }),
])('a retry says when the next try is: $subtype', async (entry) => {
  const retryAt = Date.parse('2030-01-01T00:00:30Z');
  expect(await itemsOf([entry])).toMatchObject([{ kind: 'retry', retryAt, text: expect.stringContaining('in 30 s') }]);
});

test("lost writes are an error, and the CLI's own housekeeping is no task", async () => {
  const items = await itemsOf([
    system('task_started', { task_id: 't', ambient: true }),
    system('task_notification', { task_id: 't', status: 'completed', ambient: true }),
    system('session_writes_lost', { error_code: 'ENOSPC', lost: ['transcript'] }),
  ]);
  expect(items).toMatchObject([{ kind: 'error', text: expect.stringContaining('transcript (ENOSPC)') }]);
});

test('a cleared conversation keeps its items, and its to-do list starts again', async () => {
  const todo = (id, subject) => [reply(id, toolUse(id, 'TaskCreate', { subject })), user([toolResult(id, 'ok')])];
  const items = await itemsOf([...todo('a', 'Old'), result(), { type: 'conversation_reset' }, ...todo('b', 'New')]);
  const shown = items.flatMap(({ type, kind, entries }) => (type === 'notice' ? kind : (entries ?? [])));
  expect(shown).toMatchObject([{ text: 'Old' }, 'clear', { text: 'New' }]);
});

test.each(['Bash', 'Edit', 'AskUserQuestion', 'mcp__a__b'])(
  'deeply nested input of %s gives items that can be sent on',
  async (name) => {
    const nested = `${'{"a":['.repeat(20_000)}${']}'.repeat(20_000)}`;
    const input = { command: 'ls', file_path: 'a', questions: 'NESTED', more: 'NESTED' };
    const log = jsonl([reply('a', toolUse('c', name, input)), user([toolResult('c', 'ok')]), result()]);
    const updates = [];
    for await (const update of readUpdates(readLog(log.replaceAll('"NESTED"', nested)))) updates.push(update);
    const items = JSON.parse(JSON.stringify(viewOf(updates).items));
    expect(outline(items)).toEqual([`${name} succeeded`, 'turn_end completed']);
  },
);
