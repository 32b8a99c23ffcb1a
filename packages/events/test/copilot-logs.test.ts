import { describe, expect, test } from 'vitest';
import { readModelCalls, summarize } from '../src/index.js';
import { listSessions } from '../src/node.js';
import { copilot, itemsOf, linesOf, logOf } from './other-logs.js';
import { homeWith, jsonl } from './support.js';

const { event, start, prompt, reply, record, shutdown } = copilot;
const calling = (toolCallId, name, input) => reply('', { toolRequests: [{ toolCallId, name, arguments: input }] });
const result = (toolCallId, data) => event('tool.execution_complete', { toolCallId, ...data });
const callEnd = () => event('assistant.turn_end');

describe('the conversation', () => {
  test('has what was typed and said, and none of the system prompt', async () => {
    const entries = [
      start('s'),
      prompt('Hi'),
      event('system.message', { content: 'You are an agent.' }),
      prompt('The skill', { source: 'skill-pdf' }),
      calling('t', 'task', { agent_type: 'explore', prompt: 'Look' }),
      event('subagent.started', { toolCallId: 't' }, { agentId: 'a' }),
      event('user.message', { content: 'Look', source: 'agent-s' }, { agentId: 'a' }),
      reply('A nest', {}, { agentId: 'a' }),
      event('assistant.turn_end', {}, { agentId: 'a' }),
      result('t', { success: true, result: { content: 'A nest' } }),
      callEnd(),
      prompt('Be brief', { delivery: 'steering' }),
      reply('One', { reasoningText: 'Count' }),
      callEnd(),
    ];
    expect(await linesOf(entries)).toEqual([
      'prompt Hi',
      'notice The skill',
      'tool_call task succeeded',
      'text A nest in t',
      'prompt Be brief',
      'thinking Count',
      'text One',
      'turn_end completed',
    ]);
  });

  test.each([
    [
      'a denial',
      [result('c', { success: false, error: { code: 'rejected', message: 'No' } }), callEnd(), event('abort')],
      'denied',
      'completed',
    ],
    ['an interrupt', [event('abort'), callEnd()], 'interrupted', 'interrupted'],
    ['a kill', [event('session.resume')], 'interrupted', 'interrupted'],
    [
      'an exit code and a failure of the API',
      [
        result('c', { success: true, result: { content: '<exited with exit code 3>' } }),
        event('session.error', { message: 'Busy', statusCode: 429 }),
      ],
      'failed',
      'failed',
    ],
  ])('says how %s ends a call and its turn', async (_, ending, call, turn) => {
    const items = await itemsOf([start('s'), prompt('Go'), calling('c', 'bash', { command: 'ls' }), ...ending]);
    expect(items.slice(1)).toMatchObject([
      { status: call, detail: { command: 'ls' } },
      { type: 'turn_end', status: turn },
    ]);
  });

  test('shows the files of a patch', async () => {
    const [call] = await itemsOf([
      calling('c', 'apply_patch', '*** Begin Patch\n*** Add File: a\n+one\n*** Delete File: b\n*** End Patch'),
    ]);
    expect(call.detail.files).toMatchObject([
      { path: 'a', content: 'one\n' },
      { path: 'b', change: 'delete' },
    ]);
  });
});

describe('the totals', () => {
  const exchange = (id) => [prompt('Hi'), record(id), reply('Yes', { apiCallId: id })];
  const old = (outputTokens) => [prompt('Hi'), reply('Yes', { outputTokens })];
  const compaction = event('session.compaction_complete', {
    success: true,
    compactionTokensUsed: { model: 'gpt', inputTokens: 9, outputTokens: 1 },
  });

  test.each([
    ['a process that still runs', exchange('a'), 70, 20, false],
    [
      'no shutdown on top of the records',
      [...exchange('a'), shutdown(1, 100, 20), event('session.resume'), ...exchange('b'), shutdown(2, 200, 40)],
      140,
      40,
      false,
    ],
    ['a compaction', [...exchange('a'), compaction, shutdown(1, 100, 20)], 79, 21, false],
    ['two calls that a gateway gave one id', [...exchange('same'), ...exchange('same')], 140, 40, false],
    ['a reply with no record', [...exchange('a'), reply('More', { apiCallId: 'b' })], 70, 20, true],
    [
      'older totals that start again',
      [...old(5), shutdown(1, 50, 5), event('session.resume'), ...old(7), shutdown(1, 70, 7)],
      120,
      12,
      false,
    ],
    [
      'older totals that run on',
      [...old(5), shutdown(1, 50, 5), event('session.resume'), ...old(7), shutdown(2, 120, 12)],
      120,
      12,
      false,
    ],
    [
      'an older process that was killed',
      [...old(5), event('session.resume'), ...old(7), shutdown(1, 70, 7)],
      70,
      12,
      true,
    ],
    [
      'an older log that a later version went on with',
      [...old(5), shutdown(1, 50, 5), event('session.resume'), ...exchange('a'), shutdown(2, 150, 25)],
      120,
      25,
      false,
    ],
  ])('count %s', async (_, entries, inputTokens, outputTokens, isLowerBound) => {
    expect(await summarize(logOf(start('s'), ...entries))).toMatchObject({
      usageBySession: { s: { inputTokens, outputTokens } },
      isLowerBound,
    });
  });

  test("leave a fork's copies with the conversation that spent them, and name a subagent", async () => {
    const accounted = () => record('a', { accounting: { sourceSessionId: 's', sequence: 1, usageId: 'a' } });
    const fork = { ...start('f'), timestamp: '2026-01-03T00:00:00.000Z' };
    const calls = await readModelCalls(
      logOf(fork, accounted(), record('b', {}, { agentId: 'helper' }), start('s'), accounted()),
    );
    expect(
      calls.map(({ agent, sessionId, subagentId, project }) => [agent, sessionId, subagentId, project]).sort(),
    ).toEqual([
      ['copilot', 'f', 'helper', '/app'],
      ['copilot', 's', null, '/app'],
    ]);
  });

  test('of what is printed are a lower bound, and those of the stored log once it is read too', async () => {
    const shared = [prompt('Hi'), calling('c', 'bash', {}), result('c', { success: true })];
    const printed = [...shared, { type: 'result', sessionId: 's', exitCode: 0, usage: { premiumRequests: 1 } }];
    expect(await summarize(logOf(...printed))).toMatchObject({ toolCalls: 1, isLowerBound: true });
    const both = await summarize(logOf(...printed, start('s'), record(undefined), ...shared));
    expect(both).toMatchObject({ toolCalls: 1, usage: { outputTokens: 20 }, isLowerBound: false });
  });
});

test.each([
  ['name: Fix the queue', 'Fix the queue'],
  ["name: 'It''s: late'", "It's: late"],
  ['name: "Tab\\there"', 'Tab\there'],
  ['name: |-\r\n  Two\r\n\r\n  lines', 'Two lines'],
  ['summary: An older name', 'An older name'],
  ['summary_count: 0', null],
])('a conversation whose details have %j is listed with the title %j', async (field, title) => {
  homeWith({
    '.copilot/session-state/s/events.jsonl': jsonl([start('s'), prompt('Hi'), reply('Yes')]),
    '.copilot/session-state/s/workspace.yaml': `id: s\nclient_name: other\n${field}\nuser_named: true\n`,
    '.copilot/session-state/s/files/notes.jsonl': '',
    '.copilot/session-state/unused/workspace.yaml': 'id: unused\n',
  });
  expect(await listSessions()).toMatchObject([
    { id: 's', agent: 'copilot', cwd: '/app', firstPrompt: 'Hi', title, lastMessageAt: new Date('2026-01-02T03:00Z') },
  ]);
});
