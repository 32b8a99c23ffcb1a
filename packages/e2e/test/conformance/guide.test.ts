import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';

const read = (path: string) => readFileSync(new URL(`../../../../${path}`, import.meta.url), 'utf8');

it("shows the example adapter's files as they are", () => {
  const shown = [...read('docs/writing-an-adapter.md').matchAll(/^`(\S+)`\n\n```\w+\n(.*?)^```$/gms)];

  expect(shown.map(([, name]) => name)).toEqual(['src/index.ts', 'test/model.ts', 'test/conformance.test.ts']);
  for (const [, name, code] of shown) expect(code, name).toBe(read(`examples/adapter/${name}`));
});

it("keeps the example adapter to 80 lines, and the README's to 15", () => {
  const echo = read('README.md').match(/^```ts\n([^`]*defineAdapter[^`]*)^```$/m)[1];

  expect(read('examples/adapter/src/index.ts').trimEnd().split('\n').length).toBeLessThanOrEqual(80);
  expect(echo.trimEnd().split('\n').length).toBeLessThanOrEqual(15);
});
