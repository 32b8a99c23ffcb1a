import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { temporaryFolder } from '../../shared/test/example.js';

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));

it('does three tasks under one set of rules, hands one over, and leaves nothing', async () => {
  const TMPDIR = temporaryFolder();
  const options = { env: { PATH: process.env.PATH, TMPDIR }, maxBuffer: 2 ** 26 };
  const { stdout } = await promisify(execFile)(process.execPath, [pathOf('observed.mjs')], options);
  const lines = stdout.trimEnd().split('\n');
  const { tasks, pushed, sent } = JSON.parse(lines.pop());

  expect(tasks).toEqual([
    { branch: 'add', changes: '?? add.mjs', code: 'export default (a, b) => a + b;' },
    { branch: 'subtract', changes: '?? subtract.mjs', code: 'export default (a, b) => a - b;' },
    { branch: 'multiply', changes: '?? multiply.mjs', code: 'export default (a, b) => a * b;' },
  ]);
  expect(pushed).toBe('');
  const had = (text) => Object.keys(sent).filter((name) => sent[name].includes(text));
  expect(had('no model may see')).toEqual([]);
  expect(had('Run the tests, and report')).toEqual(['gemini', 'codex', 'claude']);
  expect(had('I will take b from a.')).toEqual(['codex', 'claude']);
  expect(['add.mjs gives 9', 'subtract.mjs gives 3', 'multiply.mjs gives 18'].map(had)).toEqual([
    ['gemini'],
    ['claude'],
    ['claude'],
  ]);
  expect(lines.filter((line) => line.startsWith('report: '))).toHaveLength(4);
  expect(Number(/^Spent \$([\d.]+)/.exec(lines.at(-1))[1])).toBeGreaterThan(0);
  expect(readdirSync(TMPDIR)).toEqual([]);
});

it('is a host of under 80 lines', () => {
  expect(readFileSync(pathOf('../src/main.ts'), 'utf8').trimEnd().split('\n').length).toBeLessThan(80);
});
