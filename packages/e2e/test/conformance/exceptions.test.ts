import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { EXCEPTIONS, RACES } from './exceptions.js';

const page = readFileSync(new URL('../../../../docs/agents.md', import.meta.url), 'utf8');

it.each([
  ['Exceptions', EXCEPTIONS],
  ['Races', RACES],
])('has exactly what the subjects declare under "%s" in docs/agents.md', (heading, declared) => {
  const section = page.split(/^## /m).find((text) => text.startsWith(heading));
  const rows = [...section.matchAll(/^\|(.*)\|$/gm)]
    .slice(2)
    .map(([, row]) => row.split('|').map((cell) => cell.trim()));

  expect(rows).toEqual(
    Object.entries(declared).flatMap(([agent, checks]) => Object.entries(checks).map((pair) => [agent, ...pair])),
  );
});
