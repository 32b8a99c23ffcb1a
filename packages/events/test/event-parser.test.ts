import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  AbstractEvent,
  AssistantEvent,
  EventParser,
  GenericEvent,
  PermissionRequestEvent,
  ResultEvent,
  SystemEvent,
  TextDeltaEvent,
  UserEvent,
} from '../src/index.js';

const parser = new EventParser();
const DELTA = { type: 'stream_event', event: { delta: { type: 'text_delta', text: 'Hi' } } };

describe('parse', () => {
  test.each([
    ['control_request', PermissionRequestEvent],
    ['system', SystemEvent],
    ['assistant', AssistantEvent],
    ['result', ResultEvent],
  ])('gives a %s entry its own class', (type, Class) => {
    expect(parser.parse(JSON.stringify({ type }))).toBeInstanceOf(Class);
    expect(parser.classify({ type })).toBeInstanceOf(Class);
    expect(parser.classify({ type })).not.toBeInstanceOf(GenericEvent);
    expect([Class.matches({ type }), Class.matches({ type: 'other' })]).toEqual([true, false]);
  });

  test.each([{ type: 'something_new' }, { type: 'user' }, { type: 'control_response' }, DELTA, { type: 7 }, {}])(
    'makes %j a GenericEvent',
    (raw) => expect(parser.parse(JSON.stringify(raw))).toBeInstanceOf(GenericEvent),
  );

  test.each(['Warning: low disk', '', '{"type":', '"str"', '[1,2]', 'null', '7'])('gives null for %j', (line) => {
    expect(parser.parse(line)).toBeNull();
  });

  test('tells text deltas from other partial events', () => {
    expect(parser.classify(DELTA)).toBeInstanceOf(TextDeltaEvent);
    expect(parser.classify(DELTA).text).toBe('Hi');
    const thinking = { type: 'stream_event', event: { delta: { type: 'thinking_delta' } } };
    expect(parser.classify(thinking)).not.toBeInstanceOf(TextDeltaEvent);
    expect(parser.classify({ type: 'user' })).toBeInstanceOf(UserEvent);
  });
});

describe('every event', () => {
  test('keeps the entry whole, and serializes as it', () => {
    const line = '{"type":"assistant","future_field":{"a":[1]},"__proto__":{"b":2}}';
    const event = parser.parse(line);
    expect(event).toBeInstanceOf(AbstractEvent);
    expect(event.toJSON()).toBe(event.raw);
    expect(JSON.stringify(event)).toBe(line);
  });

  test('has an empty type when the entry has no string type', () => {
    expect([{}, { type: 7 }, { type: 'x' }].map((raw) => parser.classify(raw).type)).toEqual(['', '', 'x']);
  });

  test('answers alike for both dialects', () => {
    const timestamp = '2026-01-02T03:04:05.000Z';
    const common = { sessionId: 's', timestamp: new Date(timestamp), isFromSubagent: true };
    expect(parser.classify({ session_id: 's', written_at: timestamp, parent_tool_use_id: 't' })).toMatchObject(common);
    expect(parser.classify({ sessionId: 's', timestamp, isSidechain: true })).toMatchObject(common);
    expect(parser.classify({ timestamp: 'soon' })).toMatchObject({ timestamp: null, isFromSubagent: false });
  });

  test('has getters that never throw, however odd the entry', () => {
    const keys = `message content request input usage event delta text subtype errors origin tool_result_meta is_error
      permissionDecision model_usage_since_last_result timestamp file_path name tool_name`.split(/\s+/);
    const types = ['assistant', 'user', 'system', 'result', 'control_request', 'stream_event'];
    const { object } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 4 },
        fc.jsonValue({ maxDepth: 0 }),
        tie('object'),
        fc.array(tie('value'), { maxLength: 2 }),
      ),
      object: fc
        .tuple(
          fc.constantFrom('text', 'thinking', 'tool_use', 'tool_result', 'text_delta'),
          fc.dictionary(fc.constantFrom(...keys), tie('value'), { maxKeys: 6 }),
        )
        .map(([type, fields]) => ({ type, ...fields })),
    }));
    const property = fc.property(fc.constantFrom(...types), object, (type, fields) => {
      const event = parser.classify({ ...fields, type });
      for (let owner = event; owner !== Object.prototype; owner = Object.getPrototypeOf(owner)) {
        for (const { get } of Object.values(Object.getOwnPropertyDescriptors(owner))) {
          expect(() => get?.call(event)).not.toThrow();
        }
      }
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
