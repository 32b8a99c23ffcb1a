import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';

function packagesImportedBy(file: string): string[] {
  const code = readFileSync(new URL(`../dist/${file}`, import.meta.url), 'utf8');
  return [...code.matchAll(/(?:from |import ?\(?)"([^"]+)"/g)].flatMap(([, name]) =>
    name.startsWith('.') ? packagesImportedBy(name) : name,
  );
}

it('the main entry imports no package, so that a browser can load it as it is', () => {
  expect(packagesImportedBy('index.js')).toEqual([]);
  expect(packagesImportedBy('node.js')).toContain('@activecli/session');
});
