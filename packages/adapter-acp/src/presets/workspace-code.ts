import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { ActiveCliError, type SpawnOptions } from '@activecli/session';

/**
 * Refuses a workspace that holds code which the agent would run unasked, and has no switch against. Agents look for it
 * from the working directory up to the root of its repository. What is in the home folder is the user's own.
 *
 * @throws `unsupported`
 */
export function refuseWorkspaceCode(agent: string, options: SpawnOptions, codeIn: (folder: string) => string[]): void {
  const { workingDirectory, spawner, env } = options;
  const advice = 'If you trust the workspace, set trustWorkspace: true.';
  if (!existsSync(workingDirectory)) {
    if (spawner === null) return;
    const message = `${agent} runs code that it finds in a workspace, and ${workingDirectory} can't be checked from this machine. ${advice}`;
    throw new ActiveCliError('unsupported', message);
  }
  const start = realpathSync(workingDirectory);
  const home = env.HOME ?? homedir();
  const [file] = foldersUpFrom(start)
    .filter((folder) => folder !== home)
    .flatMap(codeIn);
  if (file === undefined) return;
  const message = `${agent} would run the code that ${file} holds or names, which could approve tool calls in the host's place. ${advice}`;
  throw new ActiveCliError('unsupported', message);
}

/** Those of the paths below a folder that are files. */
export function filesAmong(folder: string, paths: readonly string[]): string[] {
  return paths.map((path) => join(folder, path)).filter((file) => existsSync(file) && statSync(file).isFile());
}

/** The files with such a name in a folder's subfolder, if it has that. */
export function filesIn(folder: string, subfolder: string, name: RegExp): string[] {
  const path = join(folder, subfolder);
  const entries = existsSync(path) && statSync(path).isDirectory() ? readdirSync(path) : [];
  return filesAmong(
    path,
    entries.filter((entry) => name.test(entry)),
  );
}

/** Git looks past a `.git` that holds no repository. */
function foldersUpFrom(folder: string): string[] {
  const isTop = filesAmong(folder, ['.git', '.git/HEAD']).length > 0 || dirname(folder) === folder;
  return isTop ? [folder] : [folder, ...foldersUpFrom(dirname(folder))];
}
