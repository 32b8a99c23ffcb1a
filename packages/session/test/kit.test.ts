import { AssistantEvent, GenericEvent, ResultEvent, TextDeltaEvent, UserEvent } from '@activecli/events';
import { updatesCarriedBy } from '@activecli/events/wire';
import { expect, it } from 'vitest';
import { EventBuilder, JsonRpc } from '../src/kit.js';

function building() {
  const emitted = [];
  return {
    emitted,
    events: new EventBuilder({ emit: (event) => emitted.push(event) }, ({ n }) => ({ type: `line-${n}` })),
  };
}

it("builds the event classes around the CLI's entries, and carries each update once", () => {
  const { emitted, events } = building();
  const detail = { type: 'edit', subject: 'a', files: [{ path: 'a', change: 'move', diff: '', movedTo: 'b' }] };
  const lines = [
    [{ type: 'text', id: 'x', text: 'One ' }],
    [{ type: 'text', id: 'x', text: 'two.', isDone: true }],
    [{ type: 'tool_call', id: 't', name: 'move', kind: 'move', inputDelta: '{' }],
    [{ type: 'tool_call', id: 't', input: {}, detail, outputDelta: 'mo' }],
    [{ type: 'tool_call', id: 't', outputDelta: 'ved', status: 'succeeded' }],
    [{ type: 'tool_call', id: 't', status: 'succeeded' }],
    [{ type: 'text', id: 'y', text: 'Theirs.', isDone: true, parentId: 't' }],
  ];
  for (const [n, updates] of lines.entries()) events.emit({ n }, updates);
  const end = { type: 'turn_end', id: 'e', status: 'completed' };
  const result = events.endTurn({ n: 9 }, [end], { endReason: 'completed' });

  expect(emitted.map((event) => [event.constructor, event.type, JSON.stringify(event)])).toEqual([
    [TextDeltaEvent, 'line-0', '{"n":0}'],
    [TextDeltaEvent, 'line-1', '{"n":1}'],
    [AssistantEvent, 'line-0', '{"messages":[{"n":0},{"n":1}]}'],
    [GenericEvent, 'line-2', '{"n":2}'],
    [AssistantEvent, 'line-3', '{"n":3}'],
    [UserEvent, 'line-4', '{"n":4}'],
    [GenericEvent, 'line-5', '{"n":5}'],
    [AssistantEvent, 'line-6', '{"n":6}'],
    [ResultEvent, 'line-9', '{"n":9}'],
  ]);
  expect(emitted[4].toolCalls).toEqual([
    { toolUseId: 't', toolName: 'move', input: {}, kind: 'move', paths: ['a', 'b'] },
  ]);
  expect(emitted[5].toolResults).toEqual([{ toolUseId: 't', status: 'succeeded', text: 'moved' }]);
  expect([emitted[7].isFromSubagent, result.text]).toEqual([true, 'One two.']);
  expect(emitted.flatMap(updatesCarriedBy)).toEqual([...lines.flat(), end]);
});

it('finishes an open block at the end of a turn, but not an erased one', () => {
  const { emitted, events } = building();
  events.emit({}, [{ type: 'text', id: 'x', text: 'Kept' }]);
  events.emit({}, [{ type: 'text', id: 'y', text: 'Dropped' }]);
  events.emit({}, [{ type: 'text', id: 'y', text: '', isErased: true }]);

  expect(events.endTurn({}, [], { endReason: 'interrupted' }).text).toBe('Kept');
  expect(emitted.filter((event) => event instanceof AssistantEvent).map(({ text }) => text)).toEqual(['Kept']);
});

it("matches a response to its request, and never to a request of the CLI's with that id", async () => {
  const rpc = new JsonRpc('Agent', { write: () => {} });
  const [first, second] = [rpc.request('a', {}), rpc.request('b', {}).catch((error) => error)];
  const messages = [
    { id: 1, method: 'ask' },
    { id: '1', result: {} },
    { id: 2, error: { code: 7, message: 'No', data: { details: 'not today' } } },
    { id: 1, result: { ok: true } },
    { id: 1, result: {} },
  ];

  expect(messages.map((message) => rpc.settle(message))).toEqual([false, false, true, true, false]);
  expect(await first).toEqual({ ok: true });
  expect([(await second).message, JsonRpc.codeOf(await second)]).toEqual(['Agent refused b: No: not today.', 7]);
});
