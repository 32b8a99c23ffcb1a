import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readLog, readModelCalls, summarize } from '../src/index.js';
import { chat, itemsOf, linesOf, logOf, rollout } from './other-logs.js';

const { header, user, reply } = chat;
const ONE_CALL = { inputTokens: 903, outputTokens: 60, cacheReadTokens: 100, cacheCreationTokens: 0 };
const CONTEXT = user('c', '<session_context>\n- **Workspace Directories:**\n  - /app\n');
const tool = (name, args, status, response, more = {}) => ({
  toolCalls: [{ id: 't', name, args, status, result: response && [{ functionResponse: { response } }], ...more }],
});

describe('a chat', () => {
  const messages = [
    CONTEXT,
    user('u', 'Go'),
    reply('g', 'Looking', tool('run_shell_command', { command: 'ls' }, 'scheduled')),
    reply(
      'g',
      'Looking',
      tool('run_shell_command', { command: 'ls' }, 'success', { output: 'Output: a\nExit Code: 2' }),
    ),
    { id: 'r', type: 'user', content: [{ functionResponse: { id: 't' } }] },
  ];

  test.each([
    ['lines', () => logOf(header('s'), ...messages, { $set: { messages } })],
    ['one document', () => readLog(JSON.stringify({ ...header('s'), messages }, null, 2))],
  ])('as %s counts a message once', async (_, open) => {
    const call = {
      agent: 'gemini',
      sessionId: 's',
      project: '/app',
      model: 'flash',
      usage: ONE_CALL,
      reasoningTokens: 10,
    };
    expect(await readModelCalls(open())).toMatchObject([call]);
    const summary = {
      toolCallsByName: { run_shell_command: 1 },
      endedAt: new Date('2026-01-02T03:02Z'),
      isLowerBound: false,
    };
    expect(await summarize(open())).toMatchObject(summary);
  });

  test.each([false, true])('has each item once, when streaming is %s', async (streaming) => {
    expect(await itemsOf([header('s'), ...messages], { streaming })).toMatchObject([
      { type: 'notice', kind: 'context' },
      { type: 'prompt', text: 'Go' },
      { type: 'text', text: 'Looking' },
      { kind: 'execute', status: 'failed', detail: { command: 'ls', exitCode: 2 } },
    ]);
  });

  test.each([
    ['a rewind', { $rewindTo: 'u2' }, ['prompt A', 'text a']],
    ['a compaction', { $set: { messages: [user('u2', 'B')] } }, ['prompt B']],
    [
      'a patch',
      { $patch: { updates: [{ id: 'g1', content: [{ text: 'new' }] }], removeIds: ['g2'], orderIds: ['g1', 'u1'] } },
      ['prompt B', 'text new', 'prompt A'],
    ],
  ])('applies %s to the conversation, and not to the totals', async (_, change, lines) => {
    const entries = [header('s'), user('u1', 'A'), reply('g1', 'a'), user('u2', 'B'), reply('g2', 'b'), change];
    expect(await linesOf(entries)).toEqual(lines);
    expect((await summarize(logOf(...entries))).usage.outputTokens).toBe(120);
  });

  test.each([
    ['error', 'No such file', 'failed'],
    ['error', 'Tool execution denied by policy.', 'denied'],
    ['cancelled', '[Operation Cancelled] Reason: User denied execution.', 'denied'],
    ['cancelled', 'Operation cancelled', 'interrupted'],
  ])('reads the status %s with %j as %s', async (word, error, status) => {
    const entries = [header('s'), reply('g', '', tool('read_file', { file_path: 'a' }, word, { error }))];
    expect(await itemsOf(entries)).toMatchObject([{ status, output: error, detail: { paths: ['a'] } }]);
  });

  test("shows an edit's stored diff, and a subagent under its call", async () => {
    const resultDisplay = { fileDiff: 'Index: a\n--- a\n+++ a\n@@ -7,1 +7,1 @@\n-x\n+y\n' };
    const edit = tool(
      'replace',
      { file_path: 'a', old_string: 'x', new_string: 'y' },
      'success',
      {},
      { id: 'e', resultDisplay },
    );
    const launch = reply('g', '', tool('invoke_agent', { prompt: 'Edit' }, 'success', {}, { agentId: 'k' }));
    const entries = [header('s'), launch, header('k', { kind: 'subagent' }), user('u', 'Edit'), reply('h', '', edit)];
    expect(await itemsOf(entries)).toMatchObject([
      { detail: { type: 'subagent' } },
      { parentId: 't', detail: { files: [{ path: 'a', diff: '@@ -7,1 +7,1 @@\n-x\n+y\n' }] } },
    ]);
  });
});

describe('the output of Gemini CLI', () => {
  const figures = { total_tokens: 1060, input_tokens: 1000, cached: 100, output_tokens: 50 };
  const run = (second, stats) =>
    [
      { type: 'init', session_id: 's', model: 'flash' },
      { type: 'message', role: 'user', content: 'Go' },
      { type: 'message', role: 'assistant', content: 'Look', delta: true },
      { type: 'message', role: 'assistant', content: 'ing', delta: true },
      { type: 'tool_use', tool_id: `t${second}`, tool_name: 'glob', parameters: { pattern: '*' } },
      { type: 'tool_result', tool_id: `t${second}`, status: 'error', error: { message: 'No' } },
      { type: 'result', status: 'success', stats },
    ].map((entry) => ({ ...entry, timestamp: `2026-01-02T03:00:0${second}Z` }));

  test('adds up its processes, with the thoughts that only the total holds', async () => {
    expect(await summarize(logOf(...run(1, { models: { flash: figures } }), ...run(2, figures)))).toMatchObject({
      usageByModel: { flash: { inputTokens: 1800, outputTokens: 120, cacheReadTokens: 200 } },
      toolFailures: 2,
      isLowerBound: false,
    });
  });

  test('is a lower bound with no result', async () => {
    expect((await summarize(logOf(...run(1, figures).slice(0, -1)))).isLowerBound).toBe(true);
  });

  test('joins the pieces of a reply', async () => {
    expect(await linesOf(run(1, figures))).toEqual([
      'prompt Go',
      'text Looking',
      'tool_call glob failed',
      'turn_end completed',
    ]);
  });

  test('is read as one object too', async () => {
    const tokens = { prompt: 1000, input: 900, cached: 100, candidates: 50, thoughts: 10, tool: 3 };
    const whole = { session_id: 's', response: 'Hi', stats: { models: { flash: { tokens } } } };
    expect((await summarize(logOf(whole))).usage).toEqual(ONE_CALL);
    expect(await linesOf([whole])).toEqual(['text Hi', 'turn_end completed']);
  });
});

test("no entry makes a reader of Codex's or Gemini CLI's logs throw", async () => {
  const words = `session_meta turn_context response_item event_msg token_usage_record compacted token_count item_completed
    function_call function_call_output custom_tool_call local_shell_call web_search_call message reasoning user_message
    task_complete thread_rolled_back thread.started item.completed turn.completed turn.failed FileChange file_change
    CommandExecution todo_list shell apply_patch update_plan gemini user init tool_use tool_result result replace success`;
  const keys = `type payload item info id call_id name arguments input output action command changes error usage content
    toolCalls args status result tokens thoughts messages $set $patch $rewindTo stats models tool_id source timestamp`;
  const word = fc.constantFrom(...words.split(/\s+/));
  const { object } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      word,
      fc.constantFrom(null, 1, ''),
      tie('object'),
      fc.array(tie('object'), { maxLength: 2 }),
    ),
    object: fc
      .tuple(word, fc.dictionary(fc.constantFrom(...keys.split(/\s+/)), tie('value'), { maxKeys: 7, size: 'medium' }))
      .map(([type, fields]) => ({ ...fields, type })),
  }));
  const first = fc.constantFrom(
    rollout.meta('h'),
    header('s'),
    { type: 'turn.started' },
    { type: 'result', stats: {} },
  );
  const entry = fc.oneof(
    object,
    object.map((payload) => rollout.entry('response_item', payload)),
  );
  const property = fc.asyncProperty(first, fc.array(entry, { maxLength: 6 }), async (opening, rest) => {
    expect((await summarize(logOf(opening, ...rest))).unknownLogs).toBeUndefined();
    await itemsOf([opening, ...rest]);
  });
  await fc.assert(property, { seed: 15, numRuns: 200 });
});

test('a prompt is shown without the instructions that the preset added', async () => {
  const lines = [header('s'), user('u', 'Go<workspace_instructions>\nMention herons.\n</workspace_instructions>')];
  expect(await itemsOf(lines)).toMatchObject([{ type: 'prompt', text: 'Go' }]);
});
