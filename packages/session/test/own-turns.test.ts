import { expect, it } from 'vitest';
import { ownTurnOf, withLiveTurn, withOwnTurns } from '../src/command/own-turns.js';

const prompt = (id, text = 'Yes') => ({ type: 'prompt', id, text });
const text = (id, parentId?) => ({ type: 'text', id, text: id, parentId });
const end = (id, more = {}) => ({ type: 'turn_end', id: `${id}:end`, status: 'completed', ...more });
const own = (id, words = 'Yes') => ownTurnOf({ prompt: { id, text: words }, end: end(id, { costUsd: 1 }) });
const idsOf = (updates) => updates.map(({ id }) => id).join(' ');

it('knows its own prompts from the end, by their text, where the agent makes up ids', () => {
  const stored = [prompt('1'), text('old'), prompt('2'), text('one'), prompt('3'), text('two')];

  expect(idsOf(withOwnTurns(stored, [own('a'), own('unstored', 'No'), own('b')], true))).toBe(
    '1 old a one a:end b two b:end',
  );
});

it('takes no other prompt for one that was rewound', () => {
  const stored = [prompt('old'), end('old'), prompt('b'), end('b'), text('unasked'), end('unasked')];

  expect(withOwnTurns(stored, [own('rewound'), own('b')], false)).toEqual(stored.with(3, end('b', { costUsd: 1 })));
});

it("puts the live turn in the stored one's place, and keeps a subagent that only the store shows", () => {
  const stored = [prompt('a'), prompt('b'), text('lagging'), text('stale', 'shown'), text('aside', 'background')];
  const live = [prompt('b'), text('fresh'), text('helper', 'shown')];

  expect(idsOf(withLiveTurn(stored, 'b', live))).toBe('a b fresh helper aside');
  expect(idsOf(withLiveTurn([prompt('a')], 'b', live))).toBe('a b fresh helper');
});
