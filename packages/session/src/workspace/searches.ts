import { restrictionsOf } from '../options/rules.js';
import { isSecretsFile, SECRETS_GLOBS } from './protected-paths.js';
import type { Workspace } from './workspace.js';

const MAX_FILES_READ = 1000;
const MAX_BYTES_READ = 16 * 1024 * 1024;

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

/** The files below a real folder that a `deny` or `ask` rule for reads names, by the options of the process. */
export async function findRestrictedFiles(workspace: Workspace, folder: string): Promise<string[]> {
  const { options, folder: root, home } = workspace;
  const texts = restrictionsOf(options.rules).flatMap((rule) => ('read' in rule ? rule.read : []));
  if (texts.length === 0) return [];
  const { PathGlob } = await import('./path-glob.js');
  const globs = await PathGlob.from(texts, { options, root, home }, true);
  return [...new Set((await Promise.all(globs.map((glob) => glob.findBelow(workspace, folder)))).flat())];
}

/** Those of the files whose lines a search may show. Past a limit of files and bytes, each is taken to. */
export async function filesShownBy(
  workspace: Workspace,
  files: readonly string[],
  patterns: readonly string[],
): Promise<string[]> {
  const shown: string[] = [];
  for (const [index, file] of files.entries()) {
    if (index >= MAX_FILES_READ) return [...shown, ...files.slice(index)];
    const isLarge = ((await workspace.disk.lookUp(file))?.size ?? 0) > MAX_BYTES_READ;
    const text = isLarge ? null : await workspace.readText(file);
    if (isLarge || (text !== null && patterns.some((pattern) => mayMatch(pattern, text)))) shown.push(file);
  }
  return shown;
}

/**
 * The paths to judge a call by: those that it names, where they lead, and the files whose lines it may show that are
 * secrets files or are named by a `deny` or `ask` rule.
 */
export async function pathsReadBy(workspace: Workspace, { paths, patterns = [] }: Reading): Promise<string[]> {
  const entries = (await Promise.all(paths.map((path) => workspace.disk.lookUp(path)))).filter((entry) => !!entry);
  const found = [...paths, ...entries.map(({ realPath }) => realPath)];
  for (const { realPath, type } of patterns.length > 0 ? entries : []) {
    if (type !== 'folder') continue;
    const isOutside = await workspace.leadsOut(realPath, workspace.folder);
    const secrets = isOutside ? [] : await findSecretsFiles(workspace, realPath);
    for (const files of [secrets, await findRestrictedFiles(workspace, realPath)]) {
      for (const file of await filesShownBy(workspace, files, patterns)) found.push(file);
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
