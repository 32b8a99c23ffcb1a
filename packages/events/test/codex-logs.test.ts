import { describe, expect, test } from 'vitest';
import { readLog, readModelCalls, summarize } from '../src/index.js';
import { itemsOf, linesOf, logOf, rollout } from './other-logs.js';
import { jsonl } from './support.js';

const { entry, meta, turn, event, response, prompt } = rollout;
const counts = (calls) => ({
  input_tokens: 1000 * calls,
  cached_input_tokens: 100 * calls,
  cache_write_input_tokens: 7 * calls,
  output_tokens: 50 * calls,
  reasoning_output_tokens: 10 * calls,
});
const count = (total, last = 1) =>
  event('token_count', { info: { total_token_usage: counts(total), last_token_usage: counts(last) } });
const record = (response_id) => entry('token_usage_record', { response_id, model: 'recorded', usage: counts(1) });
const call = (call_id, name, input) => response('function_call', { call_id, name, arguments: JSON.stringify(input) });
const output = (call_id, text) => response('function_call_output', { call_id, output: text });
const said = (text, more = {}) => response('message', { role: 'assistant', content: [{ text }], ...more });
const item = (type, id, more) => event('item_completed', { item: { type, id, ...more } });
const callsOf = async (...entries) =>
  (await readModelCalls(logOf(...entries))).map((each) => `${each.sessionId} ${each.model}`);

describe("a rollout's totals", () => {
  test('have the cache outside the input, and reasoning inside the output', async () => {
    expect(await readModelCalls(logOf(meta('h'), turn('1'), count(1)))).toMatchObject([
      {
        agent: 'codex',
        project: '/app',
        time: new Date('2026-01-02T03:00Z'),
        usage: { inputTokens: 893, outputTokens: 50, cacheReadTokens: 100, cacheCreationTokens: 7 },
        reasoningTokens: 10,
      },
    ]);
  });

  test.each([
    ['repeated and empty counts', [event('token_count', { info: null }), count(1), count(1), count(2)], ['gpt', 'gpt']],
    ['a change of model', [count(1), turn('2', 'next'), count(1), count(2)], ['gpt', 'next']],
    ['records with their counts', [record('a'), count(1), record('b'), count(2)], ['recorded', 'recorded']],
    ['counts before their records', [count(1), record('a'), count(2), record('b')], ['gpt', 'gpt']],
    ['a record with no count', [record('a'), record('b'), count(1)], ['recorded', 'recorded']],
    ["a fork's inherited total", [count(40)], ['gpt']],
  ])('count each call once with %s', async (_, entries, models) => {
    expect(await callsOf(meta('h'), turn('1'), ...entries)).toEqual(models.map((model) => `h ${model}`));
  });

  test.each(['1', undefined])("leave a fork's copies with its parent, with the turn id %s", async (turnId) => {
    const parent = [meta('p'), turn(turnId), count(1)];
    const later = { timestamp: '2026-01-02T04:00:00.000Z' };
    const fork = [meta('f', { forked_from_id: 'p' }), ...parent, turn(turnId && '2'), count(2)].map((each) => ({
      ...each,
      ...later,
    }));
    expect(await callsOf(...fork, ...parent)).toEqual(['p gpt', 'f gpt']);
  });

  test('keep apart two threads whose counts are the same', async () => {
    expect(await callsOf(meta('a'), turn(), count(1), meta('b'), turn(), count(1))).toEqual(['a gpt', 'b gpt']);
  });

  test('are a lower bound after a compaction whose call has no record', async () => {
    const isLowerBound = async (...entries) =>
      (await summarize(logOf(meta('h'), ...entries, entry('compacted', {})))).isLowerBound;
    expect([await isLowerBound(count(1)), await isLowerBound(record('a'))]).toEqual([true, false]);
  });

  test('keep a whole entry that follows half of one', async () => {
    const log = readLog(`${jsonl([meta('h')])}{"timestamp":"2026-01${jsonl([count(1)])}`);
    expect(await summarize(log)).toMatchObject({ usage: { outputTokens: 50 }, skippedLines: 1 });
  });
});

describe("a rollout's conversation", () => {
  test('has each message once, without generated context', async () => {
    const context = response('message', { role: 'user', content: [{ text: '<environment_context>' }] });
    const thought = [event('agent_reasoning', { text: 'Hm' }), response('reasoning', { summary: [{ text: 'Hm' }] })];
    const reply = [event('agent_message', { message: 'Yes' }), said('Yes')];
    const entries = [
      meta('h'),
      context,
      turn('1'),
      prompt('Go'),
      ...thought,
      ...reply,
      ...reply,
      event('turn_aborted'),
    ];
    expect(await linesOf(entries)).toEqual([
      'prompt Go',
      'thinking Hm',
      'text Yes',
      'text Yes',
      'turn_end interrupted',
    ]);
  });

  test.each([
    ['Wall time: 1 seconds\nProcess exited with code 3\nOutput:\nno\n', 'failed', 3, 'no\n'],
    ['{"output":"fine","metadata":{"exit_code":0}}', 'succeeded', 0, 'fine'],
    ['Exit code: 0\nOutput:\nExit code: 9', 'succeeded', 0, 'Exit code: 9'],
    ['exec command rejected by user', 'denied', null, 'exec command rejected by user'],
    ['aborted', 'interrupted', null, 'aborted'],
  ])('reads how a command ended from %j', async (told, status, exitCode, shown) => {
    const entries = [meta('h'), call('c', 'shell', { command: ['bash', '-lc', 'make all'] }), output('c', told)];
    expect(await itemsOf(entries)).toMatchObject([
      { name: 'shell', status, output: shown, detail: { command: 'make all', exitCode } },
    ]);
    expect(await summarize(logOf(...entries))).toMatchObject({
      toolCalls: 1,
      toolFailures: Number(status === 'failed'),
    });
  });

  test("gives a patch's files", async () => {
    const input =
      '*** Begin Patch\n*** Add File: a\n+new\n*** Update File: b\n*** Move to: c\n@@\n-1\n+2\n*** Delete File: d\n*** End Patch';
    const [{ detail }] = await itemsOf([
      meta('h'),
      response('custom_tool_call', { call_id: 'c', name: 'apply_patch', input }),
    ]);
    expect(detail.files).toMatchObject([
      { path: 'a', content: 'new\n' },
      { path: 'b', change: 'move', movedTo: 'c', diff: '@@\n-1\n+2\n' },
      { path: 'd', change: 'delete' },
    ]);
  });

  test('prefers the items of newer versions, and counts the calls that make none', async () => {
    const entries = [
      meta('h'),
      turn('1'),
      item('UserMessage', 'u', { content: [{ type: 'text', text: 'Go' }] }),
      call('p', 'update_plan', { plan: [{ step: 'Try', status: 'in_progress' }] }),
      call('c', 'exec_command', { cmd: 'rm x' }),
      item('CommandExecution', 'c', {
        command: ['/bin/bash', '-lc', 'rm x'],
        cwd: 'file:///my%20app',
        status: 'declined',
      }),
      output('c', 'Some other wording'),
      item('AgentMessage', 'm', { content: [{ text: 'No' }] }),
      said('No', { id: 'm' }),
      event('task_complete', { error: { message: 'Full', codex_error_info: 'context_window_exceeded' } }),
    ];
    expect(await itemsOf(entries)).toMatchObject([
      { type: 'prompt', text: 'Go' },
      { type: 'plan', entries: [{ text: 'Try', status: 'in_progress' }] },
      { status: 'denied', input: { command: 'rm x', cwd: '/my app' } },
      { type: 'text', text: 'No' },
      { status: 'failed', error: { apiFailure: { kind: 'prompt_too_long' } } },
    ]);
    expect(await summarize(logOf(...entries))).toMatchObject({ toolCalls: 2, toolDenials: 1, failedTurns: 1 });
  });

  test.each([
    ['a rollback', event('thread_rolled_back', { num_turns: 1 })],
    ["a revert's new file", meta('h', {}, { ordinal: 5 })],
  ])('drops the turn that %s removes', async (_, removal) => {
    const entries = [
      meta('h'),
      turn('1'),
      prompt('A', { ordinal: 2 }),
      turn('2'),
      prompt('B', { ordinal: 6 }),
      said('b'),
    ];
    expect(await linesOf([...entries, removal, turn('3'), prompt('C')])).toEqual(['prompt A', 'prompt C']);
  });

  test('puts a subagent under its call, and its tokens with its parent', async () => {
    const source = { subagent: { thread_spawn: { parent_thread_id: 'h' } } };
    const parent = [meta('h'), call('c', 'spawn_agent', { message: 'Look' }), output('c', '{"agent_id":"k"}')];
    const entries = [
      ...parent,
      meta('k', { source }),
      turn('1'),
      prompt('Look'),
      said('Seen'),
      count(1),
      event('task_complete'),
    ];
    expect(await linesOf(entries)).toEqual(['tool_call spawn_agent succeeded', 'text Seen in c']);
    expect(await readModelCalls(logOf(...entries))).toMatchObject([{ sessionId: 'h', subagentId: 'k' }]);
  });
});

describe('the output of codex exec', () => {
  const run = (total) => [
    { type: 'thread.started', thread_id: 'h' },
    { type: 'item.completed', item: { id: 'item_0', type: 'error', message: 'Mind' } },
    { type: 'item.started', item: { id: 'item_1', type: 'command_execution', command: 'ls', status: 'in_progress' } },
    { type: 'item.completed', item: { id: 'item_1', type: 'command_execution', command: 'ls', status: 'completed' } },
    { type: 'turn.completed', usage: counts(total) },
  ];

  test("counts a thread's latest total, and each process's items", async () => {
    const summary = await summarize(logOf(...run(1), ...run(3)));
    expect(summary).toMatchObject({ usage: { outputTokens: 150 }, toolCalls: 2, isLowerBound: false });
    const once = ['notice Mind', 'tool_call exec_command succeeded', 'turn_end completed'];
    expect(await linesOf([...run(1), ...run(3)])).toEqual([...once, ...once]);
  });

  test('is a lower bound when its turn failed', async () => {
    const log = logOf(...run(1).slice(0, -1), { type: 'turn.failed', error: { message: 'No' } });
    expect(await summarize(log)).toMatchObject({ failedTurns: 1, isLowerBound: true });
  });

  test("gives way to the thread's rollout, which leaves out what a fork inherits", async () => {
    expect(await callsOf(...run(3), meta('h'), turn('1'), count(3))).toEqual(['h gpt']);
  });
});
