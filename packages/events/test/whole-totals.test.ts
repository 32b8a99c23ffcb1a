import { describe, expect, test } from 'vitest';
import { readModelCalls, summarize } from '../src/index.js';
import { chat, copilot, logOf, opencode, rollout } from './other-logs.js';
import { assistant, toolResult, toolUse, user } from './support.js';

const at = (second) => new Date(Date.UTC(2026, 0, 2, 3, 0, second)).toISOString();
const reply = (id, usage, fields = {}, more = {}) =>
  assistant(
    { id, model: 'big', stop_reason: 'end_turn', content: [], usage, ...more },
    { sessionId: 's', timestamp: at(0), ...fields },
  );
const counts = (input_tokens, output_tokens = 5) => ({ input_tokens, output_tokens });
const record = (usage, more = {}) => rollout.entry('token_usage_record', { usage, thread_token_usage: usage, ...more });
const count = (last, total = last) =>
  rollout.event('token_count', { info: { last_token_usage: last, total_token_usage: total } });

/** A log of each format with one call, whose input count is given. */
const LOGS = {
  'a transcript': (n) => [reply('msg_1', counts(n))],
  'a stream': (n) => [
    { type: 'result', subtype: 'success', session_id: 's', modelUsage: { big: { inputTokens: n, outputTokens: 5 } } },
  ],
  'a rollout': (n) => [rollout.meta('h'), record(counts(n))],
  'codex exec': (n) => [
    { type: 'thread.started', thread_id: 'h' },
    { type: 'turn.completed', usage: counts(n) },
  ],
  'a chat': (n) => [chat.header('g'), chat.reply('r', 'Hi', { tokens: { input: n, output: 5 } })],
  "Gemini CLI's output": (n) => [{ type: 'result', status: 'success', stats: counts(n) }],
  'Copilot CLI': (n) => [
    copilot.start('c'),
    copilot.record('a', { inputTokens: n, outputTokens: 5, cacheReadTokens: null }),
  ],
  opencode: (n) => [opencode.reply('ses_s', 1, [], { tokens: { input: n, output: 5 } })],
  'saved updates': (n) => [{ type: 'usage', id: 'u', usage: { inputTokens: n, outputTokens: 5 } }],
};

test.each(Object.keys(LOGS))("in %s, a count that can't be read makes a lower bound", async (name) => {
  const totalOf = async (n) => {
    const { usage, isLowerBound } = await summarize(logOf(...LOGS[name](n)));
    return [usage.inputTokens, usage.outputTokens, isLowerBound];
  };
  for (const n of [7, '7']) expect(await totalOf(n)).toEqual([7, 5, false]);
  for (const n of ['n/a', null, undefined, -5, {}]) expect(await totalOf(n)).toEqual([0, 5, true]);
});

test.each([
  ['a transcript', [reply('msg_1', counts(0, 0), { timestamp: '2026-01-02T03:00:00.000Z' })]],
  ['a rollout', [rollout.meta('h'), rollout.turn('t'), rollout.event('agent_message', { message: 'Hi' })]],
  [
    "a rollout's last call",
    [rollout.meta('h'), rollout.turn('t'), record(counts(0, 0)), rollout.response('reasoning', {})],
  ],
  [
    'an early rollout',
    [
      { id: 'h', timestamp: at(0), instructions: null },
      { type: 'message', role: 'assistant', content: [] },
    ],
  ],
  ['a chat', [chat.header('g'), chat.reply('r', 'Hi', { tokens: undefined })]],
])('a reply with no tokens in %s is no call, and makes a lower bound of its own day alone', async (_, entries) => {
  const gaps = [];
  const during = await summarize(logOf(...entries), {
    since: new Date('2026-01-02'),
    onGap: (time) => gaps.push(time.toISOString().slice(0, 10)),
  });
  expect([during.isLowerBound, during.usageByModel, gaps]).toEqual([true, {}, ['2026-01-02']]);
  expect((await summarize(logOf(...entries), { since: new Date('2026-01-03') })).isLowerBound).toBe(false);
});

describe("a gateway's one id for every reply", () => {
  const relay = (input, second, fields = {}, more = {}) =>
    reply('relay', counts(input), { timestamp: at(second), ...fields }, more);
  const results = user([toolResult('t', 'ok')], { sessionId: 's' });
  const first = [relay(100, 1, {}, { stop_reason: null }), results, relay(100, 2)];

  test.each([
    ['the entries of one reply once', first, 100],
    ['the replies of one turn apart', [...first, results, relay(150, 3)], 250],
    ['equal replies to two prompts apart', [...first, user('Again', { sessionId: 's' }), relay(100, 3)], 200],
    [
      'two conversations apart',
      [relay(100, 1), relay(100, 2, { sessionId: 't' }), relay(700, 1, { sessionId: 'u' })],
      900,
    ],
    ["a fork's copy once", [...first, ...first.map((entry) => ({ ...entry, sessionId: 'fork' }))], 100],
    ['a reply whose input is told last once', [relay(0, 1, {}, { stop_reason: null }), relay(100, 2)], 100],
  ])('counts %s', async (_, entries, inputTokens) => {
    expect((await summarize(logOf(...entries))).usage.inputTokens).toBe(inputTokens);
  });
});

describe('a Codex rollout', () => {
  test("counts a call once whichever of its two reports a subagent's copy has, and equal calls apart", async () => {
    const [one, two] = [counts(50), counts(100, 10)];
    const parent = [
      rollout.meta('p'),
      rollout.turn('t'),
      record(one),
      count(one),
      record(one, { thread_token_usage: two }),
      count(one, two),
    ];
    const source = { subagent: { thread_spawn: { parent_thread_id: 'p' } } };
    const copy = parent.filter(({ type }) => type !== 'token_usage_record');
    const child = [rollout.meta('c', { source, forked_from_id: 'p' }), ...copy, rollout.turn('u'), record(counts(7))];
    expect((await summarize(logOf(...parent, ...child))).usage.inputTokens).toBe(107);
  });

  test("gives each call the thread's tier at that time, and the searches that it made", async () => {
    const tier = (service_tier) =>
      rollout.event('thread_settings_applied', { thread_settings: { model: 'gpt', service_tier } });
    const search = (type) => rollout.response('web_search_call', { action: { type } });
    const calls = await readModelCalls(
      logOf(
        rollout.meta('h'),
        tier('priority'),
        rollout.turn('t'),
        search('search'),
        search('open_page'),
        record(counts(1)),
        tier('flex'),
        record(counts(2)),
        tier(null),
        record(counts(3)),
      ),
    );
    expect(calls.map(({ isFast, serviceTier, webSearches }) => [isFast, serviceTier, webSearches])).toEqual([
      [true, undefined, 1],
      [false, 'flex', 0],
      [false, undefined, 0],
    ]);
  });
});

test.each([
  ['a transcript', (usage) => reply('msg_1', usage)],
  [
    'a stream',
    (usage) => ({
      type: 'result',
      subtype: 'success',
      session_id: 's',
      usage,
      modelUsage: { big: { inputTokens: 7, outputTokens: 5 } },
    }),
  ],
  [
    'saved updates',
    ({ speed, service_tier }) => ({
      type: 'usage',
      id: 'u',
      usage: { inputTokens: 7, outputTokens: 5 },
      isFast: speed === 'fast',
      serviceTier: service_tier,
    }),
  ],
])('a call in %s keeps its tier', async (_, entryOf) => {
  const tierOf = async (usage) =>
    (await readModelCalls(logOf(entryOf({ ...counts(7), ...usage })))).map(({ isFast, serviceTier }) => [
      isFast,
      serviceTier,
    ]);
  expect([
    await tierOf({ speed: 'fast' }),
    await tierOf({ service_tier: 'priority' }),
    await tierOf({ service_tier: 'standard' }),
  ]).toEqual([[[true, undefined]], [[false, 'priority']], [[false, undefined]]]);
});

test('failures and denials are counted by tool, and the calls that a host handed over are not', async () => {
  const calling = (id, ...content) => reply(id, counts(1), {}, { content });
  const refusal = "The user doesn't want to proceed with this tool use.";
  const entries = [
    calling('msg_1', toolUse('a', 'Bash'), toolUse('b', 'Bash'), toolUse('c', 'Edit')),
    calling('msg_seeded_1', toolUse('d', 'earlier_Edit')),
    user(
      [
        toolResult('a', 'Exit 1', true),
        toolResult('b', refusal, true),
        toolResult('c', 'No', true),
        toolResult('d', 'No', true),
        toolResult('e', 'No', true),
      ],
      { sessionId: 's' },
    ),
    rollout.meta('h'),
    rollout.response('function_call', { id: 'fc_seed_1', call_id: 'f', name: 'Bash', arguments: '{}' }),
    { type: 'tool_call', id: 'g', name: 'grep', status: 'denied' },
  ];
  expect(await summarize(logOf(...entries))).toMatchObject({
    toolCallsByName: { Bash: 2, Edit: 1, grep: 1 },
    toolCalls: 4,
    toolFailuresByName: { Bash: 1, Edit: 1, unknown: 1 },
    toolDenialsByName: { Bash: 1, grep: 1 },
  });
});

describe('projects', () => {
  const claudeIn = (cwd, id) =>
    reply(`msg_${id}`, counts(1), { sessionId: id, cwd }, { content: [toolUse(id, 'Read')] });
  const codexIn = (cwd, id, repository_url) => [
    rollout.meta(id, { cwd, git: { repository_url } }),
    rollout.turn(id),
    record(counts(1)),
  ];
  const ENTRIES = [
    claudeIn('/src/app', 'main'),
    claudeIn('/src/app/.claude/worktrees/side', 'inner'),
    { type: 'worktree-state', sessionId: 'hooked', worktreeSession: { originalCwd: '/src/app' } },
    claudeIn('/elsewhere', 'hooked'),
    claudeIn('/src/app-fix', 'beside'),
    claudeIn('/src/apple', 'other'),
    ...codexIn('/src/app-fix', 'fix', 'https://example.test/app.git'),
    ...codexIn('/worktrees/a', 'managed', 'https://example.test/app.git'),
    ...codexIn('/src/app', 'first', 'https://example.test/app.git'),
    ...codexIn('/src/lib', 'lib', 'https://example.test/lib.git'),
    copilot.start('sub', { cwd: '/src/lib/docs', gitRoot: '/src/lib' }),
    copilot.record('a'),
  ];

  test("a worktree's calls name its repository, and keep their own folder", async () => {
    const calls = await readModelCalls(logOf(...ENTRIES));
    expect(Object.fromEntries(calls.map(({ project, repository }) => [project, repository ?? null]))).toEqual({
      '/src/app': null,
      '/src/app/.claude/worktrees/side': '/src/app',
      '/elsewhere': '/src/app',
      '/src/app-fix': '/src/app',
      '/worktrees/a': '/src/app',
      '/src/apple': null,
      '/src/lib': null,
      '/src/lib/docs': '/src/lib',
    });
  });

  test.each([
    [['/src/app/'], 'beside first fix hooked inner main managed', 4],
    [['apple', 'docs'], 'other sub', 1],
    [['/src/app-fix'], 'beside fix', 1],
    [['ap'], '', 0],
  ])('%j counts the conversations "%s", with their tool calls', async (projects, ids, toolCalls) => {
    const summary = await summarize(logOf(...ENTRIES), { projects });
    expect([Object.keys(summary.usageBySession).sort().join(' '), summary.toolCalls, summary.isLowerBound]).toEqual([
      ids,
      toolCalls,
      false,
    ]);
  });

  test('a call whose folder is not known may be of any', async () => {
    expect(await summarize(logOf(reply('msg_1', counts(1))), { projects: ['app'] })).toMatchObject({
      usageBySession: {},
      isLowerBound: true,
    });
  });
});
