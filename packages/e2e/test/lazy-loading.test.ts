import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

const HOST = fileURLToPath(new URL('hosts/loaded-modules.mjs', import.meta.url));

test.each([
  [{}, false],
  [{ rules: { allow: [{ command: 'npm test' }] } }, true],
])('a host with the options %j loads the shell parser: %s', async (options, isLoaded) => {
  const { stdout } = await promisify(execFile)(process.execPath, [HOST, JSON.stringify(options)]);
  const sources = stdout
    .trim()
    .split('\n')
    .map((url) => readFileSync(new URL(url), 'utf8'));
  // The bundler heads each module with its path.
  expect(sources.some((source) => /^\/\/ .*node_modules\/unbash\//m.test(source))).toBe(isLoaded);
});
