import { describe, expect, test } from 'vitest';
import { assistant, classify, text, toolResult, toolUse, user } from './support.js';

describe('AssistantEvent', () => {
  test.each([
    [[text('One, '), toolUse('t', 'Bash'), { type: 'thinking', thinking: 'hm' }, text('two')], 'One, two'],
    ['bare', 'bare'],
    [[toolUse('t', 'Bash')], ''],
    [[null, 7, { type: 'text', text: 7 }], ''],
    [undefined, ''],
  ])('reads the text of %j', (content, expected) => {
    const event = classify(assistant({ content }));
    expect([event.text, event.hasText()]).toEqual([expected, expected !== '']);
  });

  test.each([
    ['Edit', { file_path: '/a' }, 'edit', ['/a']],
    ['NotebookEdit', { notebook_path: '/n' }, 'edit', ['/n']],
    ['Read', { file_path: 7 }, 'read', []],
    ['Grep', { path: '/p' }, 'search', ['/p']],
    ['WebFetch', {}, 'fetch', []],
    ['Task', {}, 'think', []],
    ['ExitPlanMode', {}, 'switch_mode', []],
    ['mcp__app__add', {}, 'other', []],
    ['Bash', {}, 'execute', []],
    ['NewBuiltIn', {}, 'execute', []],
  ])('reads a call of %s', (toolName, input, kind, paths) => {
    const { toolCalls } = classify(assistant({ content: [toolUse('t', toolName, input)] }));
    expect(toolCalls).toEqual([{ toolUseId: 't', toolName, input, kind, paths }]);
  });

  test('reads counts that were saved as text', () => {
    const usage = { input_tokens: '12', output_tokens: 3, cache_read_input_tokens: null };
    expect(classify(assistant({ usage })).usage).toEqual({
      inputTokens: 12,
      outputTokens: 3,
      cacheReadTokens: 0,
      cacheCreationTokens: 0,
    });
  });
});

test('SystemEvent reports the mode in the spelling of the CLI', () => {
  const flagOf = (permissionMode) => classify({ type: 'system', permissionMode }).reportedPermissionFlag();
  expect(['acceptEdits', undefined, 7].map(flagOf)).toEqual(['acceptEdits', null, null]);
});

test.each([
  [{ subtype: 'success' }, 'completed'],
  [{ subtype: 'success', is_error: true }, 'error'],
  [{ subtype: 'success', is_error: true, terminal_reason: 'api_error' }, 'api_error'],
  [{ subtype: 'error_during_execution', is_error: true, terminal_reason: 'aborted_tools' }, 'interrupted'],
  [{ subtype: 'error_during_execution' }, 'error'],
  [{ subtype: 'error_max_turns' }, 'max_turns'],
  [{ subtype: 'error_max_budget_usd' }, 'max_budget'],
])('ResultEvent reads the end of %j', (fields, endReason) => {
  expect(classify({ type: 'result', ...fields }).endReason).toBe(endReason);
});

describe('UserEvent', () => {
  const REJECTED = "The user doesn't want to proceed with this tool use. The tool use was rejected";
  const meta = (fields) => ({
    tool_result_meta: [
      { id: 'other', non_execution_kind: 'x' },
      { id: 't', ...fields },
    ],
  });

  test.each([
    ['failed', 'Exit code 2', {}],
    ['failed', 'cat: x: Permission denied', meta({ permission_decision: { decision: 'accept' } })],
    ['failed', 'no', meta({ non_execution_kind: null })],
    ['denied', 'no', meta({ non_execution_kind: 'permission-rule' })],
    ['denied', 'no', meta({ permission_decision: { decision: 'reject' } })],
    ['denied', 'no', { toolDenialKind: 'permission-rule' }],
    ['denied', REJECTED, {}],
    ['denied', 'Permission to use Bash with command rm has been denied.', {}],
    ['denied', "Claude requested permissions to write to /a, but you haven't granted it yet.", {}],
    ['interrupted', REJECTED, meta({ non_execution_kind: 'user-rejected', call_ended: 'stopped_during_run' })],
    ['interrupted', REJECTED, { toolDenialKind: 'user-rejected', toolCallEnded: 'stopped_before_run' }],
    ['interrupted', "The user doesn't want to take this action right now. STOP", {}],
  ])('sees a call as %s from %j and %j', (status, words, fields) => {
    const { toolResults } = classify(user([toolResult('t', words, true)], fields));
    expect(toolResults).toEqual([{ toolUseId: 't', status, text: words }]);
  });

  test('does not take output that quotes a refusal for one', () => {
    expect(classify(user([toolResult('t', [text(REJECTED)])])).toolResults[0].status).toBe('succeeded');
  });

  test.each([
    ['Fix it', 'Fix it'],
    [[text('<ide_selection>a\nb</ide_selection>'), text('Fix it')], 'Fix it'],
    ['<div>why?</div>', '<div>why?</div>'],
    [[{ type: 'image' }], ''],
  ])('takes %j for a prompt', (content, prompt) => {
    expect(classify(user(content, { isSidechain: false, parent_tool_use_id: null })).prompt).toBe(prompt);
  });

  test.each([
    user([toolResult('t', 'out'), text('note')]),
    user('x', { isMeta: true }),
    user('x', { isSynthetic: true }),
    user('x', { isCompactSummary: true }),
    user('x', { isSidechain: true }),
    user('x', { parent_tool_use_id: 't' }),
    user('x', { rowSource: 'harness' }),
    user('x', { origin: { kind: 'task-notification' } }),
    user('<command-name>/clear</command-name>'),
    user('<local-command-stdout>ok</local-command-stdout>'),
    user('<system-reminder>x</system-reminder>'),
    user([text('[Request interrupted by user]')]),
  ])('takes %j for generated', (raw) => expect(classify(raw).prompt).toBeNull());
});
