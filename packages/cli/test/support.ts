import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

const BIN = fileURLToPath(new URL('../bin/activecli.js', import.meta.url));

export const jsonl = (...entries) => entries.map((entry) => `${JSON.stringify(entry)}\n`).join('');

/** The built command in a temporary home, which is its working directory too. No agent is on its PATH. */
export function homeWith(files = {}, env = {}) {
  const home = mkdtempSync(join(tmpdir(), 'activecli-cli-'));
  onTestFinished(() => rmSync(home, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(join(home, dirname(name)), { recursive: true });
    writeFileSync(join(home, name), content);
  }
  function start(args) {
    const child = spawn(process.execPath, [BIN, ...args], {
      cwd: home,
      env: { HOME: home, PATH: home, TZ: 'UTC', ...env },
    });
    onTestFinished(() => void child.kill());
    return child;
  }
  async function run(args, input = '') {
    const child = start(args);
    child.stdin.on('error', () => {}).end(input);
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
    return { stdout, stderr, code };
  }
  return { home, start, run };
}
