import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect } from 'vitest';
import { bash } from './claude.js';

/** A zombie counts as gone: in a container nothing may be there to collect it. */
export function isRunning(pid: number) {
  if (!existsSync('/proc/self')) return spawnSync('ps', ['-p', `${pid}`]).status === 0;
  try {
    return !/\) [ZX] /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

/** The end of a process that is not our child gives no event, so this is polled. */
export async function expectGone(...pids: number[]) {
  await expect.poll(() => pids.filter(isRunning), { timeout: 30_000 }).toEqual([]);
}

/** A script step that runs `sleep 300`, and that process's id once it is running. */
export function longSleep(folder: string, more = {}) {
  const fifo = join(folder, `pid-${crypto.randomUUID()}`);
  execFileSync('mkfifo', ['-m', '666', fifo]);
  return {
    step: bash(`sh -c 'echo $$ > ${fifo}; exec sleep 300'`, more),
    pid: async () => Number(await readFile(fifo, 'utf8')),
  };
}
