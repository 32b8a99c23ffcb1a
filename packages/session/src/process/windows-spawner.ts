import { type ChildProcess, spawn } from 'node:child_process';
import { win32 } from 'node:path';
import { ignore } from '../deferred.js';
import { ActiveCliError } from '../errors.js';
import type { Spawner, SpawnerOptions } from '../options/spawner.js';
import { firstExecutable } from './find-executable.js';

const DEFAULT_EXTENSIONS = '.COM;.EXE;.BAT;.CMD';

/** Only Windows pays to import `cross-spawn`, which runs npm's `.cmd` shims with their arguments escaped. */
export async function loadWindowsSpawner(): Promise<Spawner> {
  const { default: crossSpawn } = await import('cross-spawn');
  return (executable, args, options) => {
    const env = withoutCaseTwins(options.env);
    const file = findOnWindows(executable, options.cwd, env);
    // An npm shim runs `node`, which cmd.exe would otherwise look for in the workspace first.
    if (!/\.(com|exe)$/i.test(file)) env.NoDefaultCurrentDirectoryInExePath = '1';
    const child = crossSpawn(file, args, { cwd: options.cwd, env, windowsHide: true });
    const { pid, stdin, stdout, stderr } = child;
    const kill = (signal: string): void => (signal === 'SIGTERM' ? killTree(child) : killAlone(child, options.warn));
    return { pid, stdin, stdout, stderr, kill, on: child.on.bind(child) };
  };
}

/** Windows looks for a bare name in the working directory first, where the agent can write. This looks only on PATH. */
function findOnWindows(name: string, cwd: string, env: SpawnerOptions['env']): string {
  const list = (variable: string): string[] | undefined =>
    (Object.entries(env).find(([key]) => key.toUpperCase() === variable)?.[1] ?? process.env[variable])?.split(';');
  const onPath = (list('PATH') ?? []).map((folder) => folder.replaceAll('"', '')).filter(win32.isAbsolute);
  const folders = /[\\/:]/.test(name) ? [cwd] : onPath;
  const extensions = (list('PATHEXT') ?? DEFAULT_EXTENSIONS.split(';')).filter(Boolean);
  // npm puts a shell script with no extension beside each shim, so such a name counts only as a last resort.
  const named = (suffixes: string[]): string[] =>
    folders.flatMap((folder) => suffixes.map((suffix) => win32.resolve(folder, name + suffix)));
  const file = firstExecutable([...named(win32.extname(name) ? ['', ...extensions] : extensions), ...named([''])]);
  if (file === undefined) throw Object.assign(new Error(`spawn ${name} ENOENT`), { code: 'ENOENT' });
  return file;
}

/** Names of variables ignore case on Windows, so a later `PATH` replaces an earlier `Path`. */
function withoutCaseTwins(env: SpawnerOptions['env']): Record<string, string | undefined> {
  return Object.fromEntries(new Map(Object.entries(env).map((entry) => [entry[0].toUpperCase(), entry])).values());
}

/** `child.kill` would end a shim and leave the CLI beneath it. */
function killTree({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  const taskkill = win32.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
  spawn(taskkill, ['/pid', `${pid}`, '/t', '/f'], { stdio: 'ignore', windowsHide: true }).on('error', ignore);
}

/** The last resort, for a process that is still there because `taskkill` failed, hung or could not start. */
function killAlone(child: ChildProcess, warn: SpawnerOptions['warn']): void {
  if (child.pid === undefined || !child.kill()) return;
  const message = 'taskkill did not end the CLI, so its process alone was ended. What it started may still be running.';
  warn?.(new ActiveCliError('timeout', message));
}
