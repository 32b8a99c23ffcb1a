import { writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readLog, summarize } from '../src/index.js';
import { OrdinaryLines } from '../src/node/totals/ordinary-lines.js';
import { readLogFile } from '../src/node.js';
import { directoryWith } from './support.js';

const SEEDED = { seed: 15, numRuns: 2500 };
const some = (...values) => fc.constantFrom(...values);

const PLACE = { sessionId: 's', parentUuid: null, cwd: '/héron', timestamp: '2026-01-02T03:04:05.678Z' };
const replyWith = (id, block) => ({
  ...PLACE,
  type: 'assistant',
  message: {
    id,
    model: 'big',
    stop_reason: 'end_turn',
    content: [block],
    usage: { input_tokens: 3, output_tokens: 5, cache_read_input_tokens: 7 },
  },
});
const ORDINARY = [
  replyWith('msg_1', { type: 'text', text: 'é' }),
  replyWith('msg_1', { type: 'tool_use', id: 't1', name: 'Read', input: {} }),
  replyWith('msg_2', { type: 'tool_use', id: 't2', name: 'Bash', input: {} }),
  { ...PLACE, type: 'user', message: { content: [{ type: 'tool_result', tool_use_id: 't1', content: '→' }] } },
  { ...PLACE, type: 'progress', data: {} },
  { ...PLACE, type: 'system', subtype: 'turn_duration' },
  { type: 'file-history-snapshot' },
];

const COUNTS = [0, 120_000, 2 ** 40, 1.5, -2, '12'];
/** By its path, each field that either way reads, with values that mean something there. */
const FIELDS = {
  type: ['assistant', 'user', 'attachment', 'system', 'result', 'cost-state', 'gemini', 'stream_event'],
  subtype: ['compact_boundary', 'permission_denied'],
  tool_use_id: ['t1'],
  sessionId: ['fork'],
  session_id: ['s'],
  parentUuid: ['u1'],
  uuid: ['u1', 'u2', 'ü'],
  timestamp: [
    '2026-01-02T23:59:59.999Z',
    '2026-02-31T03:04:05.000Z',
    '2026-13-02T03:04:05.000Z',
    '2026-01-02T03:64:05.678Z',
    '2026-01-02T03:04:05+09:00',
  ],
  written_at: ['2026-03-01T00:00:00Z'],
  cwd: ['C:\\é'],
  permissionMode: ['plan', 'default', 'défaut'],
  isSidechain: [true],
  agentId: ['a', 'ä'],
  agent_id: ['b'],
  parent_tool_use_id: ['t1'],
  requestId: ['r1'],
  requestRef: ['q1', 'qü'],
  forkedFrom: [{}],
  'data.message': [replyWith('msg_3', { type: 'text' })],
  message: [],
  'message.id': ['msg_é', 'msg_seeded_1', 'relay'],
  'message.model': ['small', 'größer', '<synthetic>'],
  'message.stop_reason': [],
  'message.content': ['Hi', [{ type: 'text' }, { type: 'tool_use', id: 't3', name: 'Edit' }]],
  'message.content.0': [],
  'message.content.0.type': ['tool_use', 'server_tool_use', 'tool_result'],
  'message.content.0.id': ['tö'],
  'message.content.0.name': ['읽기'],
  'message.content.0.is_error': [true, false],
  'message.content.0.content': [{ error_code: 'busy' }],
  'message.usage': [],
  'message.usage.input_tokens': COUNTS,
  'message.usage.output_tokens': COUNTS,
  'message.usage.cache_read_input_tokens': COUNTS,
  'message.usage.cache_creation_input_tokens': COUNTS,
  'message.usage.cache_creation.ephemeral_1h_input_tokens': COUNTS,
  'message.usage.output_tokens_details.thinking_tokens': COUNTS,
  'message.usage.server_tool_use.web_search_requests': COUNTS,
  'message.usage.speed': ['standard', 'fast'],
  'message.usage.service_tier': ['standard', 'priority'],
  'message.usage.iterations': ['message', 'compaction'].map((type) => [{ type, input_tokens: 9, output_tokens: 1 }]),
};
const odd = some(undefined, null, 7, true, '', 'é"\\', [], {});
const change = fc.oneof(
  ...Object.entries(FIELDS).map(([path, values]) =>
    fc.tuple(fc.constant(path), values.length === 0 ? odd : fc.oneof(some(...values), odd)),
  ),
);

/** An ordinary entry with up to two fields changed. */
const entry = fc.tuple(some(...ORDINARY), fc.array(change, { maxLength: 2 })).map(([ordinary, changes]) => {
  const changed = structuredClone(ordinary);
  for (const [path, value] of changes) {
    const names = path.split('.');
    let holder = changed;
    for (const name of names.slice(0, -1)) {
      if (typeof holder[name] !== 'object' || holder[name] === null) holder[name] = {};
      holder = holder[name];
    }
    holder[names.at(-1)] = structuredClone(value);
  }
  return changed;
});

/** A line as it is, with Python's spaces, with a character escaped, or with one lost or put in. */
const rewrite = fc.oneof(
  { arbitrary: fc.constant((line) => line), weight: 20 },
  fc.constant((line) => line.replaceAll('":', '": ').replaceAll(',"', ', "')),
  some('u', 's', '_').map((letter) => (line) => line.replace(letter, `\\u00${letter.charCodeAt(0).toString(16)}`)),
  fc.tuple(fc.nat(), some('', '"', '\\', '\0', '\t', ',', '}', ']', '0', '{"a":')).map(([place, put]) => (line) => {
    const at = place % line.length;
    return line.slice(0, at) + put + line.slice(put === '' ? at + 1 : at);
  }),
);

const FIRST = {
  type: 'user',
  sessionId: 's',
  cwd: '/héron',
  timestamp: '2026-01-01T00:00:00.000Z',
  permissionMode: 'plan',
  message: {},
};

async function countsOf(open) {
  const [calls, skipped] = [[], []];
  const log = open({ onSkipped: ({ line, reason, excerpt }) => skipped.push([line, reason, excerpt]) });
  return { summary: await summarize(log, { onModelCall: (call) => calls.push(call) }), calls, skipped };
}

async function expectSameBothWays(file, text) {
  writeFileSync(file, text);
  const usual = await countsOf((options) => readLog(text, options));
  expect(await countsOf((options) => readLogFile(file, options))).toEqual(usual);
  return usual;
}

test('a transcript gives the same totals, calls and damage by the short way as by the usual one', async () => {
  const file = `${directoryWith({})}/log.jsonl`;
  const add = vi.spyOn(OrdinaryLines.prototype, 'add');
  onTestFinished(() => add.mockRestore());
  const lines = fc.array(fc.tuple(entry, rewrite), { minLength: 1, maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(lines, async (pairs) => {
      await expectSameBothWays(
        file,
        [JSON.stringify(FIRST), ...pairs.map(([each, change]) => change(JSON.stringify(each)))].join('\n'),
      );
    }),
    SEEDED,
  );
  const taken = add.mock.calls.filter((_, index) => add.mock.results[index].value);
  const replies = taken.filter(([bytes, start, end]) => bytes.toString('utf8', start, end).includes('"assistant"'));
  expect(replies.length).toBeGreaterThan(1000);
});

test('names outside ASCII are kept as they were written, and a deep entry is still reported', async () => {
  const reply = (id, model, name, input = {}) => ({
    type: 'assistant',
    sessionId: 's',
    message: {
      id,
      model,
      content: [{ type: 'tool_use', id: `t${id}`, name, input }],
      usage: { input_tokens: 1, output_tokens: 1 },
    },
  });
  const lines = [
    FIRST,
    reply('msg_1', 'big', 'Read'),
    reply('msg_2', '모델', 'Read'),
    reply('msg_3', 'big', '읽기'),
  ].map((each) => JSON.stringify(each));
  const file = `${directoryWith({})}/log.jsonl`;
  const { summary, calls } = await expectSameBothWays(file, lines.join('\r\n'));
  expect([summary.toolCallsByName, calls.map(({ model, project }) => model + project)]).toEqual([
    { Read: 2, 읽기: 1 },
    ['big/héron', '모델/héron', 'big/héron'],
  ]);
  for (const depth of [495, 496, 497, 498, 2000]) {
    const deep = JSON.stringify(reply('msg_4', 'big', 'Read', 'DEEP')).replace(
      '"DEEP"',
      '['.repeat(depth) + ']'.repeat(depth),
    );
    const { skipped } = await expectSameBothWays(file, [...lines, deep].join('\n'));
    expect(skipped).toHaveLength(depth > 496 ? 1 : 0);
  }
});
