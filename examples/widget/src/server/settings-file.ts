import * as fs from 'node:fs';
import { dirname, isAbsolute, join, parse, relative, sep } from 'node:path';

const MAX_LINKS = 40;

/**
 * The file that `--settings` leads to, even one that is yet to be made. A save replaces that file, and so keeps a link.
 * Throws if a change could not be saved there, or if the agent could change it.
 */
export function settingsFileAt(chosen: string, workspace: string): string {
  const way = explaining(chosen, () => wayTo(chosen));
  if (way.some((path) => isBelow(workspace, path))) {
    throw new Error(
      'Keep the --settings file outside the workspace, where the agent could change its own permissions.',
    );
  }
  const file = way.at(-1) as string;
  explaining(chosen, () => {
    if (fs.existsSync(file)) fs.closeSync(fs.openSync(file, 'r+'));
    fs.writeFileSync(`${file}.new`, '');
    fs.rmSync(`${file}.new`);
  });
  return file;
}

/** Each link on the way to a file, and then the file. Whoever can change one of those links chooses the file. */
function wayTo(path: string): string[] {
  const links: string[] = [];
  let { root: reached } = parse(path);
  const names = path.slice(reached.length).split(sep);
  for (let name = names.shift(); name !== undefined; name = names.shift()) {
    reached = join(reached, name);
    if (!fs.lstatSync(reached, { throwIfNoEntry: false })?.isSymbolicLink()) continue;
    if (links.push(reached) > MAX_LINKS) throw new Error('Its links go round in a circle.');
    const target = fs.readlinkSync(reached);
    const { root } = parse(target);
    names.unshift(...target.slice(root.length).split(sep));
    reached = root || dirname(reached);
  }
  return [...links, reached];
}

function isBelow(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

function explaining<Result>(chosen: string, work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    const need = 'a file that can be written, in a folder that exists and can be written';
    throw new Error(`--settings must be ${need}, and ${chosen} is not: ${(cause as Error).message}`, { cause });
  }
}
