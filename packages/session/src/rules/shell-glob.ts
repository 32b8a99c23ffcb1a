import type { AgentDisk } from '../workspace/agent-disk.js';
import { expandBraces, hasWildcard, nameTest } from '../workspace/glob.js';

/** The paths that a shell's glob may give, and itself as it stands. `null` if they can't be told, or pass the limit. */
export async function expandGlob(disk: AgentDisk | undefined, glob: string, limit: number): Promise<string[] | null> {
  const choices = expandBraces(glob);
  if (choices === null || disk === undefined) return null;
  let found = choices;
  for (const choice of choices.filter(hasWildcard)) {
    let paths = [choice.startsWith('/') ? '' : '.'];
    for (const name of choice.split('/').filter(Boolean)) {
      if (paths.length > limit) return null;
      paths = (await Promise.all(paths.map((parent) => pathsIn(disk, parent, name)))).flat();
    }
    found = found.concat(paths);
  }
  return found;
}

async function pathsIn(disk: AgentDisk, parent: string, glob: string): Promise<string[]> {
  if (!hasWildcard(glob)) return [`${parent}/${glob}`];
  // zsh takes `**` for any number of folders.
  const isDeep = glob === '**';
  const matches = nameTest(glob);
  const isShown = (name: string): boolean => matches(name) && (glob.startsWith('.') || !name.startsWith('.'));
  const paths = await disk.find(`${parent}/`, ['*'], isDeep ? undefined : 1);
  return [...(isDeep ? [parent] : []), ...paths.filter((path) => isShown(disk.path.basename(path)))];
}
