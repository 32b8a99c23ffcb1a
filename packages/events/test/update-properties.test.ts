import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { FORMATS } from '../src/formats/formats.js';
import { assistant, text, toolResult, toolUse, user } from './support.js';
import { asks, delta, link, says, seeded, streamed, viewOf } from './updates-support.js';

const SEEDS = [11, 2027, 48_611];
const ODD_VALUES = [null, 0, -1, 1e308, '', '__proto__', 'constructor', true, [], [null], [[]], {}, { type: 'text' }];

const EDIT = { file_path: '/a', old_string: 'a', new_string: 'b' };
const RESULT_DATA = {
  structuredPatch: [{ oldStart: 1, lines: ['-a'] }],
  agentId: 'x',
  answers: { Q: 'A' },
  task: { id: '1' },
};
const SAMPLES = [
  streamed({ type: 'message_start', message: { id: 'msg_0123456789', usage: { input_tokens: 1 } } }),
  streamed({ type: 'content_block_start', index: 1, content_block: toolUse('c', 'Edit') }),
  delta(0, { type: 'text_delta', text: 'Hi' }),
  delta(1, { type: 'input_json_delta', partial_json: '{' }),
  streamed({ type: 'message_stop' }, { abandoned_blocks: { from_block_index: 0 } }),
  assistant({
    id: 'msg_0123456789',
    content: [text('Hi'), toolUse('c', 'Edit', EDIT), toolUse('d', 'Agent', { prompt: 'p' })],
  }),
  assistant({
    content: [
      toolUse('c', 'AskUserQuestion', { questions: [{ question: 'Q', options: [{}] }] }),
      toolUse('d', 'TaskUpdate', { taskId: '1' }),
    ],
  }),
  assistant({ model: '<synthetic>', content: 'Broke' }, { error: 'rate_limit', api_error_status: 429 }),
  user([toolResult('c', 'ok'), toolResult('d', [text('Exit code 1')], true)], { tool_use_result: RESULT_DATA }),
  {
    type: 'control_request',
    request: {
      subtype: 'can_use_tool',
      tool_use_id: 'c',
      tool_name: 'Write',
      input: { file_path: '/a', content: 'x' },
    },
  },
  { type: 'system', subtype: 'task_started', task_id: 'x', tool_use_id: 'd', permissionMode: 'plan' },
  { type: 'system', subtype: 'task_notification', task_id: 'x', status: 'failed', summary: 's' },
  { type: 'system', subtype: 'api_retry', attempt: 1, max_retries: 2, error_status: 500 },
  { type: 'rate_limit_event', rate_limit_info: { status: 'rejected', resetsAt: 1 } },
  {
    type: 'result',
    subtype: 'success',
    result: 'r',
    errors: ['e'],
    total_cost_usd: 1,
    permission_denials: [{ tool_use_id: 'c' }],
  },
  asks('p', null, 'Go'),
  asks('q', 'p', '<command-name>/usage</command-name>'),
  { ...says('s', 'p', text('Found')), isSidechain: true, agentId: 'x', timestamp: '2026-01-02T03:04:05Z' },
  link('t', 'q', { type: 'attachment', attachment: { type: 'queued_command', prompt: [text('More')] } }),
  link('u', 't', { type: 'progress', data: { agentId: 'x', message: says('v', null, toolUse('e', 'Bash')) } }),
  { type: 'last-prompt', rewound: true, leafUuid: 'p' },
];

const pick = (random, choices) => choices[Math.floor(random() * choices.length)];

/** A copy with some values, at any depth, replaced by odd ones. */
function damage(random, value, rate) {
  if (random() < rate) return pick(random, ODD_VALUES);
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => damage(random, item, rate));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, damage(random, item, rate)]));
}

function randomEntries(random, rate) {
  return Array.from({ length: 40 }, () => ({ ...damage(random, pick(random, SAMPLES), rate) }));
}

const decodeAll = (decoder, entries) => [
  ...entries.flatMap((entry) => decoder.decode(entry)),
  ...(decoder.end?.() ?? []),
];

test.each(SEEDS)('no entry makes a decoder or a view throw, and all is plain JSON (seed %i)', (seed) => {
  const random = seeded(seed);
  const types = new Set();
  for (let round = 0; round < 40; round++) {
    const entries = randomEntries(random, 0.08);
    const decoders = FORMATS.flatMap((format) => [format.createDecoder(false), format.createDecoder(true)]);
    for (const updates of decoders.map((decoder) => decodeAll(decoder, entries))) {
      const all = [updates, viewOf(updates).items];
      expect(JSON.parse(JSON.stringify(all))).toStrictEqual(all);
      for (const { type } of updates) types.add(type);
    }
  }
  expect(types.size).toBeGreaterThanOrEqual(8);
});

test.each(SEEDS)('any cut of the updates, with the rest sent as JSON, gives the same view (seed %i)', (seed) => {
  const random = seeded(seed);
  for (let round = 0; round < 10; round++) {
    const updates = decodeAll(FORMATS[0].createDecoder(true), randomEntries(random, 0));
    const whole = JSON.stringify(viewOf(updates).items);
    for (let cut = 0; cut <= updates.length; cut++) {
      const view = viewOf(updates.slice(0, cut));
      const [earlier, asItWas] = [view.items, JSON.stringify(view.items)];
      for (const update of JSON.parse(JSON.stringify(updates.slice(cut)))) view.apply(update);
      expect([JSON.stringify(view.items), JSON.stringify(earlier)]).toEqual([whole, asItWas]);
    }
  }
});

test('updates that the first version saved still give the same items', () => {
  const read = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');
  const updates = read('updates-v1.jsonl')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(viewOf(updates).items).toMatchObject([
    { type: 'prompt', text: 'Fix it' },
    { type: 'thinking', text: 'Hm' },
    { type: 'text', text: 'On it', isDone: true },
    { type: 'tool_call', status: 'failed', output: 'no', input: { command: 'make' }, detail: { exitCode: 2 } },
    { type: 'plan', entries: [{ text: 'Build', status: 'in_progress' }] },
    { type: 'task', status: 'running', toolCallId: 'c' },
    { type: 'notice', kind: 'retry' },
    { type: 'turn_end', status: 'failed', error: { apiFailure: { kind: 'overloaded' } } },
  ]);
});
