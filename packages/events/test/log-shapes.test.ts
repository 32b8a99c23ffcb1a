import { describe, expect, test } from 'vitest';
import { readUpdates, summarize } from '../src/index.js';
import { listSessions } from '../src/node.js';
import { chat, itemsOf, linesOf, logOf, rollout } from './other-logs.js';
import { assistant, classify, homeWith, jsonl, text, toolUse, user } from './support.js';

describe('a Codex rollout', () => {
  const item = (type, more) => rollout.event('item_completed', { item: { type, id: type, ...more } });
  const command = item('CommandExecution', { command: ['/bin/sh', '-c', 'ls'], status: 'completed', exit_code: 0 });

  test.each([
    [
      'that fails before any call is shown, and counts',
      [],
      'Script failed\nOutput:',
      ['tool_call exec failed'],
      { exec: 1 },
    ],
    [
      'and its command are one call',
      [command],
      'Script completed\nOutput:',
      ['tool_call exec_command succeeded'],
      { exec_command: 1 },
    ],
  ])('a script %s', async (_, items, output, lines, toolCallsByName) => {
    const entries = [
      rollout.meta('h'),
      item('UserMessage', { content: [{ type: 'text', text: 'Go' }] }),
      rollout.response('custom_tool_call', { call_id: 'c', name: 'exec', input: 'await tools.x()' }),
      ...items,
      rollout.response('custom_tool_call_output', { call_id: 'c', output }),
    ];
    expect([(await linesOf(entries)).slice(1), (await summarize(logOf(...entries))).toolCallsByName]).toEqual([
      lines,
      toolCallsByName,
    ]);
  });

  test('from before September 2025 is read and listed', async () => {
    const said = (role, words) => ({ type: 'message', role, content: [{ type: 'input_text', text: words }] });
    const entries = [
      { id: 'h', timestamp: '2025-08-01T00:00:00.000Z', instructions: null },
      { record_type: 'state' },
      said('user', '<environment_context>\n<cwd>/app</cwd>\n</environment_context>'),
      said('user', 'List it'),
      { type: 'function_call', call_id: 'c', name: 'shell', arguments: '{"command":["bash","-lc","ls"]}' },
      { type: 'function_call_output', call_id: 'c', output: '{"output":"a","metadata":{"exit_code":1}}' },
      said('assistant', 'No'),
    ];
    expect(await linesOf(entries)).toEqual(['prompt List it', 'tool_call shell failed', 'text No']);
    homeWith({ '.codex/sessions/rollout-1.jsonl': jsonl(entries) });
    expect(await listSessions({ cwd: '/app' })).toMatchObject([
      { id: 'h', firstPrompt: 'List it', startedAt: new Date('2025-08-01') },
    ]);
  });

  test.each([
    ['# Context from my IDE setup:\n\n## Active file: a.ts\n\n## My request for Codex:\nRename it', 'Rename it'],
    ['\n# Files mentioned by the user:\n\n## a.png: /a.png\n\n## My request for Codex:\nWhat is it?', 'What is it?'],
    ['# A heading of my own\n\nRename it', '# A heading of my own\n\nRename it'],
  ])('the message %j has the prompt %j', async (message, prompt) => {
    expect(await linesOf([rollout.meta('h'), rollout.prompt(message)])).toEqual([`prompt ${prompt}`]);
  });
});

describe.each([false, true])('a compacted Gemini chat (streaming: %s)', (streaming) => {
  const restated = (id, words) => ({ id, type: 'gemini', content: [{ text: words }] });
  const said = [
    chat.header('g'),
    chat.user('u1', 'A'),
    chat.reply('g1', 'a'),
    chat.user('u2', 'B'),
    chat.reply('g2', 'b'),
  ];
  const summary = [
    chat.user('s', 'In short'),
    restated('k', 'Got it. Thanks for the additional context!'),
    chat.user('u3', 'B'),
    restated('g3', 'b'),
  ];
  const before = ['prompt A', 'text a', 'prompt B', 'text b'];
  const marks = ['notice The conversation was compacted.', 'notice In short'];
  const ways = [
    ['entry by entry', [...summary, { $patch: { removeIds: ['u1', 'g1', 'u2', 'g2'] } }]],
    ['in one entry', [{ $set: { messages: summary } }]],
  ];

  test.each(ways)('keeps what was said, once, when it is stored %s', async (_, compaction) => {
    const later = [chat.user('u4', 'A'), chat.reply('g4', 'c')];
    const entries = [...said, ...compaction, ...later, { $set: { messages: [...summary, ...later] } }];
    expect(await linesOf(entries, { streaming })).toEqual([...before, ...marks, 'prompt A', 'text c']);
    expect(await summarize(logOf(...entries))).toMatchObject({ usage: { outputTokens: 180 }, isLowerBound: true });
  });

  test.each(ways)("goes back to a copied prompt's original, when it is stored %s", async (_, compaction) => {
    expect(await linesOf([...said, ...compaction, { $rewindTo: 'u3' }], { streaming })).toEqual(before.slice(0, 2));
  });
});

test.each([
  [
    'Codex',
    [rollout.meta('k', { source: { subagent: { thread_spawn: { parent_thread_id: 'h' } } } }), rollout.prompt('Look')],
  ],
  ['Gemini CLI', [chat.header('k', { kind: 'subagent' }), chat.user('u', 'Look')]],
])('a subagent of %s that is read alone keeps its task', async (_, entries) => {
  expect(await itemsOf(entries)).toMatchObject([{ type: 'notice', kind: 'context', text: 'Look' }]);
});

describe('a follower of a transcript', () => {
  const reply = (id, block, stop_reason, more = {}) =>
    assistant({
      id,
      model: 'big',
      content: [block],
      stop_reason,
      usage: { input_tokens: 1, output_tokens: 1 },
      ...more,
    });
  const answer = reply('msg_long_enough_1', text('Done'), 'end_turn');
  const thought = reply('msg_long_enough_1', { type: 'thinking', thinking: 'Hm' }, 'end_turn');

  /** How each entry ends turns, before the next is there; and how many calls are counted in all. */
  async function follow(entries) {
    const ends = [];
    let calls = 0;
    function* feed() {
      for (const [n, entry] of [user('Go'), ...entries].entries()) {
        ends.push('');
        yield classify({ sessionId: 's', uuid: `u${n}`, parentUuid: n === 0 ? null : `u${n - 1}`, ...entry });
      }
      ends.push('');
    }
    for await (const update of readUpdates(feed(), { streaming: true })) {
      if (update.type === 'turn_end') ends[ends.length - 1] += update.status;
      if (update.type === 'usage' && update.usage) calls++;
    }
    return [ends.slice(1), calls];
  }

  test.each([
    ['an answer', [thought, answer, user('More')], ['', 'completed', '', ''], 1],
    [
      'an answer in two entries',
      [answer, reply('msg_long_enough_1', text('Really'), 'end_turn')],
      ['completed', '', ''],
      1,
    ],
    [
      'an interrupt',
      [reply('msg_long_enough_2', toolUse('t', 'Bash'), 'tool_use'), user([text('[Request interrupted by user]')])],
      ['', 'interrupted', ''],
      1,
    ],
    [
      'a failure of the API',
      [{ ...reply('x', text('API Error: 500'), 'stop_sequence', { model: '<synthetic>' }), isApiErrorMessage: true }],
      ['failed', ''],
      0,
    ],
    [
      "an older version's duration",
      [reply('msg_long_enough_3', text('Done'), null), { type: 'system', subtype: 'turn_duration' }],
      ['', 'completed', ''],
      1,
    ],
  ])("gets the turn's end at %s", async (_, entries, ends, calls) => {
    expect(await follow(entries)).toEqual([ends, calls]);
  });
});
