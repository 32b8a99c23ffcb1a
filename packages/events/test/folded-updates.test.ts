import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ConversationView } from '../src/index.js';
import { FoldedUpdates } from '../src/wire.js';

const fold = (updates) => new FoldedUpdates(updates);

function itemsOf(updates) {
  const view = new ConversationView();
  for (const update of updates) view.apply(update);
  return view.items;
}

it('gives a view the items that the updates themselves do', () => {
  const update = fc.constantFrom(
    { type: 'text', id: 'a', text: 'x' },
    { type: 'text', id: 'a', text: 'y', isDone: true },
    { type: 'text', id: 'a', text: '', isErased: true },
    { type: 'thinking', id: 'b', text: 'z' },
    { type: 'text', id: 'c', text: 'w', parentId: 'call' },
    { type: 'tool_call', id: 'call', name: 'Bash', kind: 'execute', inputDelta: '{' },
    { type: 'tool_call', id: 'call', inputDelta: '"' },
    { type: 'tool_call', id: 'call', outputDelta: 'o' },
    { type: 'tool_call', id: 'call', status: 'running', outputDelta: 'p' },
    { type: 'tool_call', id: 'call', status: 'succeeded', output: 'all' },
    { type: 'turn_end', id: 'end', status: 'completed' },
  );
  const runs = fc.array(fc.tuple(update, fc.nat(3)), { maxLength: 20 });
  const property = fc.property(runs, (pairs) => {
    const updates = pairs.flatMap(([one, times]) => Array(times).fill(one));
    expect(itemsOf(fold(updates).list())).toEqual(itemsOf(updates));
  });
  fc.assert(property, { seed: 2026, numRuns: 500 });
});

it('joins any number of pieces, and leaves alone a list that it has given', () => {
  const words = Array.from({ length: 2000 }, (_, index) => `${index} `);
  const folded = fold(words.map((text) => ({ type: 'text', id: 'a', text })));
  const list = folded.list();
  folded.add({ type: 'text', id: 'a', text: 'more' });

  expect(list).toEqual([{ type: 'text', id: 'a', text: words.join('') }]);
  expect(folded.list()).toEqual([{ type: 'text', id: 'a', text: `${words.join('')}more` }]);
});

it('gives nothing rather than a part, past its limit', () => {
  const output = 'x'.repeat(1_000_000);
  const calls = (length) => Array.from({ length }, (_, id) => ({ type: 'tool_call', id: `${id}`, output }));

  expect([fold(calls(32)).list().length, fold(calls(34)).list()]).toEqual([32, null]);
});
