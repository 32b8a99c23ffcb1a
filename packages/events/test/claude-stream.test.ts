import { describe, expect, test } from 'vitest';
import { assistant, classify, text, toolResult, toolUse, user } from './support.js';
import { delta, itemsOf, outline, streamed, updatesOf } from './updates-support.js';

const ID = 'msg_0123456789';
const start = (id = ID) =>
  streamed({ type: 'message_start', message: { id, model: 'm', usage: { input_tokens: 7, output_tokens: 1 } } });
const stop = (fields = {}) => streamed({ type: 'message_stop' }, fields);
const words = (index, piece) => delta(index, { type: 'text_delta', text: piece });
const reply = (block, id = ID, fields = {}) => assistant({ id, model: 'm', content: [block] }, fields);
const system = (subtype, fields = {}) => ({ type: 'system', subtype, ...fields });
const result = (fields = {}) => ({ type: 'result', subtype: 'success', ...fields });

async function callAfter(name, input, outcome = toolResult('c', 'ok'), data = undefined) {
  return (await itemsOf([reply(toolUse('c', name, input)), user([outcome], { tool_use_result: data })]))[0];
}

test('gives each character once, and the same items with or without deltas', async () => {
  const whole = [
    reply({ type: 'thinking', thinking: 'Hm' }),
    reply(text('Hello')),
    reply(toolUse('c', 'Bash', { command: 'ls' })),
  ];
  const entries = [
    start(),
    delta(0, { type: 'thinking_delta', thinking: 'Hm' }),
    delta(0, { type: 'signature_delta', signature: 'x' }),
    whole[0],
    words(1, 'He'),
    words(1, 'l'),
    whole[1],
    streamed({ type: 'content_block_start', index: 2, content_block: toolUse('c', 'Bash') }),
    delta(2, { type: 'input_json_delta', partial_json: '{"command"' }),
    whole[2],
    streamed({ type: 'message_delta', delta: { stop_reason: 'tool_use' }, usage: { output_tokens: 30 } }),
    stop(),
  ];
  const updates = await updatesOf(entries);
  expect(updates.flatMap((update) => update.text ?? update.inputDelta ?? [])).toEqual([
    'Hm',
    '',
    'He',
    'l',
    'lo',
    '{"command"',
  ]);
  expect(updates.filter(({ type }) => type === 'usage')).toMatchObject([
    { id: ID, status: 'started', model: 'm' },
    { id: ID, status: 'finished', stopReason: 'tool_use', usage: { inputTokens: 7, outputTokens: 30 } },
  ]);
  expect(await itemsOf(entries)).toEqual(await itemsOf(whole));
});

test.each([
  ['says so', [stop({ abandoned_blocks: { api_message_id: ID, from_block_index: 1 } })]],
  ['starts again', [start('msg_of_the_retry')]],
  ['only gives the retry', []],
])('erases the text of a broken stream when the CLI %s', async (_, between) => {
  const entries = [start(), words(0, 'Kept'), reply(text('Kept')), words(1, 'Bro'), ...between];
  expect(outline(await itemsOf([...entries, reply(text('Retried'), 'msg_of_the_retry')]))).toEqual([
    'text Kept',
    'text Retried',
  ]);
});

test('a block of white space, which only a transcript has whole, is no item', async () => {
  const live = await itemsOf([start(), words(0, '\n\n'), words(1, ' '), words(1, 'Hi'), reply(text(' Hi')), stop()]);
  expect(outline(live)).toEqual(['text  Hi']);
  expect(await itemsOf([reply(text('\n\n')), reply(text(' Hi'))])).toEqual(live);
});

test('a whole block that differs from its deltas replaces them', async () => {
  expect(outline(await itemsOf([start(), words(0, 'A '), words(0, 'draft'), reply(text('The final words'))]))).toEqual([
    'text The final words',
  ]);
});

test('an interrupt keeps the words so far, and drops a call that was half written', async () => {
  const half = streamed({ type: 'content_block_start', index: 1, content_block: toolUse('c', 'Bash') });
  const items = await itemsOf([start(), words(0, 'So far'), half, result({ terminal_reason: 'aborted_streaming' })]);
  expect(outline(items)).toEqual(['text So far', 'turn_end interrupted']);
});

describe('detail', () => {
  test('of an edit has its own diff before it runs, and the real lines after', async () => {
    const input = { file_path: '/a', old_string: 'x\ny', new_string: 'x\nz', replace_all: true };
    const { detail } = classify({ type: 'control_request', request: { tool_name: 'Edit', input } });
    const files = [{ path: '/a', change: 'update', diff: '@@ -1,2 +1,2 @@\n x\n-y\n+z\n' }];
    expect(detail).toEqual({ type: 'edit', subject: '/a', files, otherInput: { replace_all: true } });
    const structuredPatch = [{ oldStart: 9, oldLines: 1, newStart: 9, newLines: 1, lines: ['-y', '+z'] }];
    expect((await callAfter('Edit', input, undefined, { structuredPatch })).detail.files[0].diff).toBe(
      '@@ -9,1 +9,1 @@\n-y\n+z\n',
    );
  });

  test('of a write says that it made the file only once it has', async () => {
    const input = { file_path: '/a', content: 'x\n' };
    const file = { path: '/a', diff: '@@ -0,0 +1,1 @@\n+x\n' };
    expect((await callAfter('Write', input, toolResult('c', 'no', true))).detail.files).toEqual([
      { ...file, change: 'write', content: 'x\n' },
    ]);
    expect((await callAfter('Write', input, undefined, { type: 'create' })).detail.files).toEqual([
      { ...file, change: 'create' },
    ]);
  });

  test('of an edit that changes every line of a large text still has them all', async () => {
    const [before, after] = ['a', 'b'].map((sign) => Array.from({ length: 5000 }, (_, line) => sign + line).join('\n'));
    const { detail } = await callAfter('Edit', { file_path: '/a', old_string: before, new_string: after });
    expect(detail.files[0].diff.split('\n')).toHaveLength(10_002);
  });

  test.each([
    [toolResult('c', 'Exit code 3\nno', true), {}, 3],
    [toolResult('c', 'Exit code 3'), {}, 0],
    [toolResult('c', 'Command timed out', true), {}, null],
    [toolResult('c', 'started'), { backgroundTaskId: 'b' }, null],
  ])('of a command that gave %j has the exit code', async (outcome, data, exitCode) => {
    expect((await callAfter('Bash', { command: 'x' }, outcome, data)).detail).toEqual({
      type: 'command',
      subject: 'x',
      command: 'x',
      exitCode,
    });
  });

  test.each([
    ['Grep', { pattern: 'x', path: '/p' }, {}, { type: 'search', query: 'x', path: '/p' }],
    [
      'WebFetch',
      { url: 'https://a.test', prompt: 'p' },
      {},
      { type: 'fetch', url: 'https://a.test', otherInput: { prompt: 'p' } },
    ],
    ['ExitPlanMode', {}, { plan: '# Plan' }, { type: 'plan', plan: '# Plan' }],
    [
      'AskUserQuestion',
      { questions: [{ question: 'Q' }] },
      { answers: { Q: 'A' } },
      { questions: [{ question: 'Q', answer: 'A' }] },
    ],
    ['mcp__db__run', { command: 'drop' }, {}, { type: 'other', subject: 'drop', otherInput: { command: 'drop' } }],
    ['Write', { file_path: '/a', content: 7 }, {}, { type: 'edit', otherInput: { content: 7 } }],
  ])('of %s %j', async (name, input, data, detail) => {
    expect((await callAfter(name, input, undefined, data)).detail).toMatchObject(detail);
  });
});

test("a tool that the model API runs is a call, with the API's result", async () => {
  const search = { type: 'server_tool_use', id: 's', name: 'web_search', input: { query: 'herons' } };
  const found = {
    type: 'web_search_tool_result',
    tool_use_id: 's',
    content: [{ type: 'web_search_result', title: 'T', url: 'U' }],
  };
  expect(await itemsOf([reply(search), reply(found)])).toMatchObject([
    { kind: 'fetch', status: 'succeeded', output: 'T U' },
  ]);
});

test('a denial that only the result names is no failure', async () => {
  const entries = [
    reply(toolUse('c', 'Bash')),
    user([toolResult('c', 'No.', true)]),
    result({ permission_denials: [{ tool_use_id: 'c' }] }),
  ];
  expect(outline(await itemsOf(entries))).toEqual(['Bash denied', 'turn_end completed']);
});

test('builds the to-do list from either family of tools', async () => {
  const step = (id, name, input, data = {}) => [
    reply(toolUse(id, name, input)),
    user([toolResult(id, '')], { tool_use_result: data }),
  ];
  const items = await itemsOf([
    ...step('a', 'TaskCreate', { subject: 'One' }, { task: { id: '1' } }),
    ...step('b', 'TaskCreate', { subject: 'Two' }, { task: { id: '2' } }),
    ...step('c', 'TaskUpdate', { taskId: '2', status: 'in_progress' }),
    ...step('d', 'TaskUpdate', { taskId: '1', status: 'deleted' }),
    result(),
    ...step('e', 'TodoWrite', { todos: [{ content: 'Three', status: 'completed' }] }),
  ]);
  expect(items.filter(({ type }) => type === 'plan').map(({ entries }) => entries)).toEqual([
    [{ text: 'Two', status: 'in_progress' }],
    [{ text: 'Three', status: 'completed' }],
  ]);
});

test("a background subagent's call outlives the turn, and a foreground command is no task", async () => {
  const updates = await updatesOf([
    reply(toolUse('a', 'Agent')),
    system('task_started', { task_id: 'T', tool_use_id: 'a', task_type: 'local_agent', description: 'look' }),
    reply(toolUse('b', 'Bash'), 'msg_of_the_subagent', { parent_tool_use_id: 'a' }),
    system('task_started', { task_id: 'F', tool_use_id: 'b', is_backgrounded: false }),
    system('task_notification', { task_id: 'F', status: 'completed' }),
    result(),
  ]);
  expect(updates.filter(({ type }) => type === 'task')).toEqual([
    { type: 'task', id: 'T', status: 'running', kind: 'subagent', description: 'look', toolCallId: 'a' },
    { type: 'task', id: 'T', status: 'stopped' },
  ]);
  expect(updates).toContainEqual({ type: 'tool_call', id: 'b', parentId: 'a', status: 'running' });
});

test.each([
  [{ error: 'authentication_failed' }, { api_error_status: 403 }, 'sign_in'],
  [{ error: 'rate_limit' }, { api_error_status: 429 }, 'rate_limit'],
  [{ error: 'server_error' }, { api_error_status: 529 }, 'overloaded'],
  [{ error: 'server_error' }, { api_error_status: 500 }, 'server_error'],
  [{ error: 'server_error', api_error: 'connection_failed' }, {}, 'connection'],
  [{ error: 'invalid_request' }, { api_error_status: 400, terminal_reason: 'prompt_too_long' }, 'prompt_too_long'],
  [{ error: 'invalid_request' }, { stop_reason: 'refusal' }, 'refusal'],
  [{ error: 'billing_error' }, { api_error_status: 400 }, 'billing'],
  [{ error: 'model_not_found' }, { api_error_status: 404 }, 'unknown_model'],
  [{ error: 'unknown' }, { api_error_status: 400 }, 'other'],
])('an API failure of %j and %j is %s, and is no reply', async (onReply, onResult, kind) => {
  const items = await itemsOf([
    { type: 'rate_limit_event', rate_limit_info: { status: 'rejected', resetsAt: 5 } },
    assistant({ model: '<synthetic>', content: [text('Broke')] }, onReply),
    result({ is_error: true, terminal_reason: 'api_error', result: 'Broke', ...onResult }),
  ]);
  const apiFailure = { kind, status: onResult.api_error_status ?? null, resetsAt: kind === 'rate_limit' ? 5000 : null };
  expect(items).toMatchObject([{ kind: 'rate_limit' }, { status: 'failed', error: { message: 'Broke', apiFailure } }]);
});

test.each([
  [{ prompt_ending: { kind: 'blocked_by_hook' }, num_turns: 0 }, 'error', ['a hook blocked the prompt']],
  [{ prompt_ending: { kind: 'stopped_by_hook' }, num_turns: 0 }, 'error', ['a hook stopped the turn']],
  [{ terminal_reason: 'hook_stopped' }, 'error', ['a hook stopped the turn']],
  [{ num_turns: 0, result: "/vim isn't available in this environment." }, 'error', ['the command needs a terminal']],
  [{ num_turns: 1, result: "/vim isn't available in this environment." }, 'completed', []],
  [{ num_turns: 0, result: '' }, 'completed', []],
  [{ terminal_reason: 'stop_hook_prevented' }, 'completed', []],
])('a success with %j is %s', (fields, endReason, errors) => {
  expect(classify(result(fields))).toMatchObject({ endReason, errors, apiFailure: null });
});

test('a lone result gives its reply, and running totals give the cost of each turn', async () => {
  const items = await itemsOf([
    result({ result: 'Hi', total_cost_usd: 1 }),
    reply(text('Again')),
    result({ result: 'Again', total_cost_usd: 3 }),
  ]);
  expect(items).toMatchObject([{ text: 'Hi' }, { costUsd: 1 }, { text: 'Again' }, { costUsd: 2 }]);
});

test("an edit's request names the real target of a link too", () => {
  const request = { tool_name: 'Write', input: { file_path: '/link' }, blocked_path: '/real' };
  expect(classify({ type: 'control_request', request }).paths).toEqual(['/link', '/real']);
});
