import { isSecretsFile, SECRETS_GLOBS } from './protected-paths.js';
import type { Workspace } from './workspace.js';

/** What a call reads. */
export interface Reading {
  /** The files and folders that it names. */
  readonly paths: readonly string[];
  /** For a search of all the files below those: its regular expressions. An empty one matches every line. */
  readonly patterns?: readonly string[];
}

/** The secrets files below a folder. */
export async function findSecretsFiles({ disk }: Workspace, folder: string): Promise<string[]> {
  return (await disk.find(folder, SECRETS_GLOBS)).filter((path) => isSecretsFile(disk.path.basename(path)));
}

/** The paths to judge a call by: those that it names, where they lead, and the secrets files whose lines it may show. */
export async function pathsReadBy(workspace: Workspace, { paths, patterns = [] }: Reading): Promise<string[]> {
  const entries = (await Promise.all(paths.map((path) => workspace.disk.lookUp(path)))).filter((entry) => !!entry);
  const found = [...paths, ...entries.map(({ realPath }) => realPath)];
  for (const { realPath, type } of patterns.length > 0 ? entries : []) {
    if (type !== 'folder' || (await workspace.leadsOut(realPath, workspace.folder))) continue;
    for (const file of await findSecretsFiles(workspace, realPath)) {
      const text = await workspace.readText(file);
      if (text !== null && patterns.some((pattern) => mayMatch(pattern, text))) found.push(file);
    }
  }
  return [...new Set(found)];
}

/**
 * False only if no dialect of regular expression finds the pattern in the text, because each alternative needs a word
 * that the text lacks. The pattern is never run, since the model wrote it.
 */
export function mayMatch(pattern: string, text: string): boolean {
  // Flags, counts, inner syntax in a class, and escapes that spell a letter differ from dialect to dialect.
  if (/\(\?|\{|\\\[|\\[^\W_bBdDsSwW]|\[[^\]]*[[\\]|\[\^?\]|[^ -~]/.test(pattern)) return true;
  // The basic dialect writes its operators with a backslash.
  const plain = pattern.replace(/\[[^\]]*\]/g, '.').replace(/\\([|()?+])/g, '$1');
  const alternatives = plain.split('|');
  const mayOmitGroup = /\)\+*[?*]/.test(plain) || (alternatives.length > 1 && /[()]/.test(plain));
  if (mayOmitGroup) return true;
  const lower = text.normalize('NFKC').toLowerCase();
  return alternatives.some((alternative) => {
    const required = alternative.replace(/\\./g, ' ').replace(/.\+*[?*]/g, ' ');
    return (required.toLowerCase().match(/\w+/g) ?? []).every((word) => lower.includes(word));
  });
}
