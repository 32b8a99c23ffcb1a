import { expect, it } from 'vitest';
import { circlesIn, folderOrderIn, graphOf, orderProblemsIn } from './import-rules.mjs';

const SOUND = {
  'index.ts': "export * from './high/b.js'; export * from './leaf.js';",
  'leaf.ts': '',
  'low/a.ts': "import '../leaf.js'; // import '../high/b.js';",
  'high/b.ts': "import '../low/a.js'; import './deep/c.js'; import 'node:fs';",
  'high/deep/c.ts': "import '../../low/a.js';",
};

const problemsWith = (changes, order = ['low', 'high']) =>
  orderProblemsIn(graphOf({ ...SOUND, ...changes }), order, ['index.ts']);

it('passes imports that run one way', () => {
  expect([...circlesIn(graphOf(SOUND)), ...problemsWith({})]).toEqual([]);
});

it.each([
  "import { b } from '../high/b.js';",
  "import type { B } from '../high/b.js';",
  "export type * as b from '../high/b.js';",
  "type B = import('../high/b.js').B;",
  "const load = () => import('../high/b.js');",
])('finds the circle and the wrong way of %s', (code) => {
  expect(circlesIn(graphOf({ ...SOUND, 'low/a.ts': code }))).toEqual(['high/b.ts → low/a.ts → high/b.ts']);
  expect(problemsWith({ 'low/a.ts': code })).toEqual(['low/a.ts may not import high/b.ts: high/ comes after low/']);
});

it.each([
  [{ 'other/d.ts': '' }, 'other/ is not in the order'],
  [{ 'leaf.ts': "import './low/a.js';" }, 'imports no folder'],
  [{ 'high/b.ts': "import '../index.js';" }, 'nothing imports an entry point'],
])('refuses %j', (changes, problem) => {
  expect(problemsWith(changes)).toEqual([expect.stringContaining(problem)]);
});

it('refuses an order that names a folder which is gone', () => {
  expect(problemsWith({}, ['low', 'gone', 'high'])).toEqual(['gone/ is in the order, but does not exist']);
});

it('reads each order from the page, over several lines', () => {
  const page = 'events/src:   a ← b\nsession/src:  c ← d\n              ← e\n```\n';
  const orders = ['events', 'session', 'cli'].map((name) => folderOrderIn(page, name));
  expect(orders).toEqual([['a', 'b'], ['c', 'd', 'e'], []]);
});
