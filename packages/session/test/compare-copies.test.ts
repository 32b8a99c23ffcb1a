import fc from 'fast-check';
import { expect, it } from 'vitest';
import { compareCopies } from '../src/store/compare-copies.js';

// A capital is a message, a digit a note with an id, and a small letter a row with none.
const FORMAT = { keyOf: ({ id }) => (/[a-z]/.test(id) ? null : id), isNote: ({ id }) => /\d/.test(id) };
const rowsOf = (ids: string) => [...ids].map((id) => ({ id }));
const idsOf = (rows) => rows?.map(({ id }) => id).join('') ?? null;

function compare(local: string, stored: string) {
  const { relation, unstored, missing, mustKeep } = compareCopies(rowsOf(local), rowsOf(stored), FORMAT);
  return [relation, idsOf(unstored), idsOf(missing), mustKeep];
}

it.each([
  ['are the same', 'AxB', 'AxB', ['same', '', '', false]],
  ['has no local copy', '', 'AxB', ['behind', '', 'AxB', false]],
  ['has no stored copy', 'AxB', '', ['ahead', 'AxB', '', false]],
  ['is behind', 'Ax', 'AxBy', ['behind', '', 'By', false]],
  ['is ahead', 'AxBy', 'Ax', ['ahead', 'By', '', false]],
  ['is ahead by a title alone', 'Axt', 'Ax', ['ahead', 't', '', false]],
  ['is behind, with a title of its own', 'At', 'AB', ['behind', '', 'B', false]],
  ['is behind, with a note of its own', 'A1', 'A2B', ['behind', '', null, false]],
  ['is ahead of a store that ends in a note', 'A1B', 'A2', ['ahead', '1B', '', false]],
  ['has diverged', 'AB', 'AC', ['diverged', '', null, true]],
  ['has a turn in the middle that the store lacks', 'ABC', 'AC', ['diverged', '', null, true]],
  ['has lost a row in the middle', 'AC', 'ABC', ['behind', '', null, false]],
  ['has lost a row, and has a title of its own', 'ACt', 'ABC', ['behind', '', null, true]],
  ['was sent to the store twice', 'ABC', 'ABBCC', ['same', '', '', false]],
])('a conversation that %s', (_, local, stored, expected) => {
  expect(compare(local, stored)).toEqual(expected);
});

it('loses no message of any two copies, and leaves them agreeing', () => {
  const anyCopy = fc.shuffledSubarray([...'ABCDE12xy']).map((ids) => ids.join(''));
  const anyPair = fc.tuple(fc.constantFrom('', 'F', 'FxG'), anyCopy, anyCopy);
  const messagesOf = (ids: string) => [...new Set(ids.match(/[A-Z]/g))];
  const holds = ([shared, here, there]) => {
    const [local, stored] = [shared + here, shared + there];
    const [, unstored, missing, mustKeep] = compare(local, stored);
    const joined = stored + unstored;
    const written = missing === null ? joined : local + missing;
    if (!mustKeep) expect(messagesOf(joined)).toEqual(expect.arrayContaining(messagesOf(local)));
    if (unstored === '') expect(messagesOf(written)).toEqual(messagesOf(joined));
    expect(compare(written, joined)[0]).not.toBe('diverged');
  };
  fc.assert(fc.property(anyPair, holds), { seed: 1, numRuns: 2000 });
});
