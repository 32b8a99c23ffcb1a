import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

const MAIN = fileURLToPath(new URL('../dist/main.js', import.meta.url));

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'activecli-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Starts the built example as a user does. Rejects with what it printed if it ends instead of listening. */
export async function startWidget(args: string[] = [], env = {}) {
  const child = spawn(process.execPath, [MAIN, ...args], { env: { PATH: process.env.PATH, TMPDIR: tmpdir(), ...env } });
  const closed = once(child, 'close');
  const stderr = text(child.stderr);
  const quit = async () => {
    child.kill('SIGINT');
    return (await closed)[0];
  };
  onTestFinished(quit);

  let workspace = '';
  for await (const line of createInterface(child.stdout)) {
    workspace ||= line.split(', in ')[1];
    if (!line.startsWith('Open ')) continue;
    const url = new URL(line.slice('Open '.length));
    return { url, workspace, quit, exists: (name: string) => existsSync(join(workspace, name)) };
  }
  throw new Error(`exit ${(await closed)[0]}: ${await stderr}`);
}
