import { spawn } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';

/** The part of a `ChildProcess` that ActiveCli uses. */
export interface SpawnedProcess {
  readonly pid?: number | undefined;
  readonly stdin: Writable | null;
  readonly stdout: Readable | null;
  readonly stderr?: Readable | null;
  kill(signal: 'SIGTERM' | 'SIGKILL'): unknown;
  on(event: 'exit', listener: (exitCode: number | null, signal: string | null) => void): unknown;
  on(event: 'error', listener: (error: Error) => void): unknown;
}

/** Starts a CLI, as `child_process.spawn` does. Whatever that CLI leaves running is the spawner's to end. */
export type Spawner = (
  executable: string,
  args: readonly string[],
  options: { readonly cwd: string; readonly env: Readonly<Record<string, string | undefined>> },
) => SpawnedProcess;

/** A session of its own keeps the terminal's Ctrl-C from the CLI, and gives the reaper a process group to end. */
export const spawnOnPosix: Spawner = (executable, args, options) =>
  spawn(executable, args, { ...options, detached: true });

/** Only Windows pays to import `cross-spawn`, which runs npm's `.cmd` shims with their arguments escaped. */
export async function loadWindowsSpawner(): Promise<Spawner> {
  const { default: crossSpawn } = await import('cross-spawn');
  return (executable, args, options) => {
    const child = crossSpawn(executable, args, { ...options, windowsHide: true });
    const killAlone = child.kill.bind(child);
    // `kill` would end the shim and leave the CLI beneath it.
    const kill = (): unknown =>
      spawn('taskkill', ['/pid', `${child.pid}`, '/t', '/f'], { stdio: 'ignore', windowsHide: true }).on('error', () =>
        killAlone(),
      );
    const { pid, stdin, stdout, stderr } = child;
    return { pid, stdin, stdout, stderr, kill, on: child.on.bind(child) };
  };
}
