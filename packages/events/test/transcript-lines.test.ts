import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readLog, summarize } from '../src/index.js';
import { FieldScanner } from '../src/log/field-scanner.js';

const SEEDED = { seed: 15, numRuns: 400 };
const some = (...values) => fc.constantFrom(...values);
const odd = some(null, 7, true, '', 'é"\\', [], {}, [{ type: 'tool_use' }]);
const mostly = (usual) => fc.oneof({ arbitrary: usual, weight: 12 }, { arbitrary: odd, weight: 1 });
const object = (fields, requiredKeys = []) => mostly(fc.record(fields, { requiredKeys, noNullPrototype: true }));
const count = mostly(some(0, 3, 120_000, 2 ** 40, 1.5, -2, '12'));
const id = (...ids) => mostly(some(...ids));

const block = object({
  type: some('text', 'tool_use', 'tool_use', 'tool_result', 'server_tool_use'),
  id: id('t1', 't2', 'tö'),
  tool_use_id: id('t1', 't2'),
  name: id('Read', 'Bash'),
  is_error: some(false, false, true),
  input: fc.jsonValue({ maxDepth: 2 }),
});
const usage = object({
  input_tokens: count,
  output_tokens: count,
  cache_read_input_tokens: count,
  cache_creation_input_tokens: count,
  cache_creation: object({ ephemeral_1h_input_tokens: count }),
  output_tokens_details: object({ thinking_tokens: count }),
  server_tool_use: object({ web_search_requests: count }),
  speed: some('standard', 'fast'),
  iterations: fc.array(object({ type: some('message', 'message', 'compaction'), input_tokens: count }), {
    maxLength: 1,
  }),
});
const message = object(
  {
    id: id('msg_1', 'msg_2', 'relay'),
    model: id('big', 'small'),
    stop_reason: id('end_turn'),
    usage,
    content: mostly(fc.array(block, { maxLength: 2, size: 'xsmall' })),
  },
  ['usage'],
);
const entry = fc.record(
  {
    type: some('assistant', 'assistant', 'assistant', 'user', 'attachment', 'system'),
    sessionId: id('s', 'fork'),
    message,
    uuid: id('u1', 'u2', 'u3', 'ü'),
    timestamp: id(
      '2026-01-02T03:04:05.678Z',
      '2026-01-02T23:59:59.999Z',
      '2026-02-31T03:04:05.000Z',
      '2026-01-02T03:64:05.678Z',
      '2026-01-02T03:04:05+09:00',
    ),
    cwd: id('/a', 'C:\\é'),
    permissionMode: id('plan', 'default'),
    isSidechain: mostly(fc.boolean()),
    agentId: id('a'),
    requestId: id('r1', 'r2'),
    requestRef: id('q1', 'q2'),
    forkedFrom: object({}),
  },
  { requiredKeys: ['type', 'sessionId', 'message'] },
);

/** A line as it is, with Python's spaces, with a character escaped, or with one lost or put in. */
const rewrite = fc.oneof(
  { arbitrary: fc.constant((line) => line), weight: 4 },
  fc.constant((line) => line.replaceAll('":', '": ').replaceAll(',"', ', "')),
  some('u', 's', '_').map((letter) => (line) => line.replace(letter, `\\u00${letter.charCodeAt(0).toString(16)}`)),
  fc.tuple(fc.nat(), some('', '"', '\\', '\0', '\t', ',', '}', ']', '0', '{"a":')).map(([place, put]) => (line) => {
    const at = place % line.length;
    return line.slice(0, at) + put + line.slice(put === '' ? at + 1 : at);
  }),
);

async function countsOf(events) {
  const calls = [];
  const { skippedLines, isLowerBound, ...summary } = await summarize(events, {
    onModelCall: (call) => calls.push(call),
  });
  return { summary, calls, isLowerBound };
}

test('a transcript gives the same totals, calls and damage from its bytes as from parsed entries', async () => {
  const lines = fc.array(fc.tuple(entry, rewrite), { minLength: 1, maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(lines, async (pairs) => {
      const text = ['{"type":"summary"}', ...pairs.map(([each, change]) => change(JSON.stringify(each)))].join('\n');
      const [fromBytes, fromEntries] = [[], []];
      const parsed = readLog(text, { onSkipped: (line) => fromEntries.push(line) });
      const expected = await countsOf({ [Symbol.asyncIterator]: () => parsed[Symbol.asyncIterator]() });
      const actual = await countsOf(readLog(text, { onSkipped: (line) => fromBytes.push(line) }));
      expect(actual).toEqual({ ...expected, isLowerBound: expected.isLowerBound || parsed.hasLostEntries });
      expect(fromBytes).toEqual(fromEntries);
    }),
    SEEDED,
  );
});

test('the scanner takes compact JSON, and nothing that JSON.parse refuses', () => {
  const scanner = new FieldScanner();
  const scans = (text) => {
    const bytes = Buffer.from(text);
    return scanner.scan(bytes, 0, bytes.length);
  };
  fc.assert(
    fc.property(fc.jsonValue({ stringUnit: 'binary' }), rewrite, (value, change) => {
      const line = JSON.stringify({ a: value });
      expect(scans(line)).toBe(true);
      if (scans(change(line))) JSON.parse(change(line));
    }),
    { ...SEEDED, numRuns: 3000 },
  );
  const values = [
    '01',
    '1.',
    '-',
    '1e',
    'tru',
    'falsy',
    '"\\x"',
    '"\\u12"',
    '[1,]',
    '{"b"}',
    '{"b":1,}',
    '[}',
    '1} {"a":2',
    '',
    '"',
    '[',
    '{',
    '1, ',
  ];
  expect(values.filter((value) => scans(`{"a":${value}}`))).toEqual([]);
});
