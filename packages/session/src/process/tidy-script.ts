import type { SpawnOptions } from '../options/spawn-options.js';
import { spawnOnPosix } from '../options/spawner.js';
import { SpawnedShell } from './spawned-shell.js';

/** The end of a turn or of a process waits for the script, also when the link to the CLI's machine is down. */
const LIMIT_MS = 5000;

/** Runs a script where the CLI runs, with its folder and environment. Never rejects, since no work depends on it. */
export async function runTidyScript(options: SpawnOptions, script: string): Promise<void> {
  let shell: SpawnedShell | undefined;
  try {
    shell = new SpawnedShell(options.spawner ?? spawnOnPosix, options, Math.min(LIMIT_MS, options.requestTimeoutMs));
    await shell.run(script);
  } catch {
    // What was to be removed stays.
  }
  await shell?.end();
}
