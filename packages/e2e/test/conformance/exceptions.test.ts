import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { EXCEPTIONS } from './exceptions.js';

it('has each exception in docs/agents.md, and no other', () => {
  const page = readFileSync(new URL('../../../../docs/agents.md', import.meta.url), 'utf8');
  const section = page.split(/^## /m).find((text) => text.startsWith('Exceptions'));
  const rows = [...section.matchAll(/^\|(.*)\|$/gm)]
    .slice(2)
    .map(([, row]) => row.split('|').map((cell) => cell.trim()));

  expect(rows).toEqual(
    Object.entries(EXCEPTIONS).flatMap(([agent, checks]) => Object.entries(checks).map((pair) => [agent, ...pair])),
  );
});
