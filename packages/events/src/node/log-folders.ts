import type { Dirent } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve, sep } from 'node:path';
import { checkOptions, type OptionRules, optionRules } from '../check-options.js';
import { unreadable } from './file-chunks.js';

/** An agent whose stored conversations can be found. */
export type StoringAgent = 'claude' | 'codex' | 'gemini';

/** Where to look for stored logs. */
export interface FindLogFilesOptions {
  /** Whose logs to find. By default Claude Code's, or those of any agent that are in `configDirectory`. */
  readonly agent?: 'claude' | 'codex' | 'gemini' | 'all';
  /**
   * The agent's own folder. By default `CLAUDE_CONFIG_DIR` or `~/.claude`, `CODEX_HOME` or `~/.codex`, and `.gemini`
   * in `GEMINI_CLI_HOME` or the home folder.
   */
  readonly configDirectory?: string;
}

/** The logs in one agent's folder. */
export interface LogFolder {
  readonly agent: StoringAgent;
  readonly directory: string;
  readonly files: readonly string[];
}

const MAX_DEPTH = 8;

const LAYOUTS: Readonly<Record<StoringAgent, { home(): string; find(directory: string): Promise<string[]> }>> = {
  claude: {
    home: () => process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'),
    find: (directory) =>
      filesBelow(join(directory, 'projects'), /^[^/]+\/([^/]+|[^/]+\/subagents\/(.*\/)?agent-[^/]*)\.jsonl$/),
  },
  codex: {
    home: () => process.env.CODEX_HOME || join(homedir(), '.codex'),
    find: (directory) =>
      filesInEach(directory, ['sessions', 'archived_sessions'], /(^|\/)rollout-[^/]*\.jsonl(\.zst)?$/),
  },
  gemini: {
    home: () => join(process.env.GEMINI_CLI_HOME || homedir(), '.gemini'),
    async find(directory: string): Promise<string[]> {
      const chats = (await entriesIn(join(directory, 'tmp'))).map(({ name }) => join('tmp', name, 'chats'));
      return filesInEach(directory, chats, /\.jsonl?$/);
    },
  },
};

/** The rules for the options that say where to look. */
export const FIND_RULES: OptionRules<FindLogFilesOptions> = {
  agent: ['claude, codex, gemini or all', (agent) => [...Object.keys(LAYOUTS), 'all'].includes(agent as string)],
  configDirectory: optionRules.text,
};

/** The paths of all stored logs, with those of subagents whose conversation has been deleted. No file is opened. */
export async function findLogFiles(options: FindLogFilesOptions = {}): Promise<string[]> {
  checkOptions('findLogFiles', options, FIND_RULES);
  return (await findLogFolders(options)).flatMap(({ files }) => files);
}

/** The stored logs, by agent. */
export function findLogFolders({ configDirectory, agent: given }: FindLogFilesOptions): Promise<LogFolder[]> {
  const wanted = given ?? (configDirectory === undefined ? 'claude' : 'all');
  const agents = (Object.keys(LAYOUTS) as StoringAgent[]).filter((agent) => wanted === 'all' || agent === wanted);
  return Promise.all(
    agents.map(async (agent) => {
      const directory = resolve(configDirectory ?? LAYOUTS[agent].home());
      return { agent, directory, files: await LAYOUTS[agent].find(directory) };
    }),
  );
}

async function filesInEach(directory: string, folders: readonly string[], pattern: RegExp): Promise<string[]> {
  return (await Promise.all(folders.map((folder) => filesBelow(join(directory, folder), pattern)))).flat();
}

/** The sorted files below a directory whose paths from there match. Linked folders are entered, to a limited depth. */
async function filesBelow(directory: string, pattern: RegExp, prefix: string = ''): Promise<string[]> {
  const files: string[] = [];
  for (const entry of await entriesIn(directory)) {
    const [path, relative] = [directory + sep + entry.name, prefix + entry.name];
    if (!entry.isDirectory() && pattern.test(relative)) files.push(path);
    else if (!entry.isFile() && relative.split('/').length < MAX_DEPTH) {
      for (const file of await filesBelow(path, pattern, `${relative}/`)) files.push(file);
    }
  }
  return files;
}

/** The sorted entries of a directory, and none if there is no such directory. */
async function entriesIn(directory: string): Promise<Dirent[]> {
  try {
    return (await readdir(directory, { withFileTypes: true })).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') return [];
    throw unreadable(directory, error);
  }
}
