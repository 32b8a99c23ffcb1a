import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { findExecutable } from '../src/kit.js';

it('finds the first file that can be run, and none in the workspace unless a path leads there', () => {
  const cwd = mkdtempSync(join(tmpdir(), 'activecli-path-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const [path, mode] of Object.entries({ tool: 0o755, 'a/tool/file': 0o755, 'b/tool': 0o644, 'c/tool': 0o755 })) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), '', { mode });
  }
  const find = (name, ...folders) =>
    findExecutable(name, { cwd, env: { PATH: folders.map((folder) => folder && join(cwd, folder)).join(':') } });

  expect(find('tool', '', 'a', 'b', 'c')).toBe(join(cwd, 'c/tool'));
  expect(find('tool', '', 'a', 'b')).toBeUndefined();
  expect(find('./tool', 'c')).toBe(join(cwd, 'tool'));
});
