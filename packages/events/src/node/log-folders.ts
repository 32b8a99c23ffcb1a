import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { checkOptions, type OptionRules, optionRules } from '../check-options.js';
import { projectFolderNameOf } from '../formats/claude/project-folder.js';
import { LogError } from '../log/log-error.js';
import { entriesIn, filesBelow } from './folders.js';

/** An agent whose stored conversations can be found. */
export type StoringAgent = 'claude' | 'codex' | 'gemini' | 'opencode' | 'copilot';

/** Where to look for stored logs. */
export interface FindLogFilesOptions {
  /** Whose logs to find. By default, those of all. */
  readonly agent?: StoringAgent | 'all';
  /** The agent's own folder, in place of the one that its variable names or that it has in the home folder. */
  readonly configDirectory?: string;
  /** Gets the error of a folder or a database that can't be read. The other agents' logs are still found. */
  readonly onError?: (error: LogError) => void;
}

/** The logs in one agent's folder. */
export interface LogFolder {
  readonly agent: StoringAgent;
  readonly directory: string;
  readonly files: readonly string[];
}

interface Layout {
  home(): string;
  /** @param cwds - If given, an agent that has a folder for each working directory is looked for only in those of these. */
  find(directory: string, cwds: readonly string[] | undefined): string[];
}

const NO_FOLDER = /^$/;

const LAYOUTS: Readonly<Record<StoringAgent, Layout>> = {
  claude: {
    home: () => process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'),
    find: (directory, cwds) =>
      foldersIn(
        join(directory, 'projects'),
        (name) => cwds?.some((cwd) => isClaudeFolderOf(cwd, name)) ?? true,
      ).flatMap((folder) =>
        filesBelow(folder, /^([^/]+|[^/]+\/subagents\/(.*\/)?agent-[^/]*)\.jsonl$/, /^[^/]+(\/subagents(\/|$)|$)/),
      ),
  },
  codex: {
    home: () => process.env.CODEX_HOME || join(homedir(), '.codex'),
    find: (directory) =>
      ['sessions', 'archived_sessions'].flatMap((name) =>
        filesBelow(join(directory, name), /(^|\/)rollout-[^/]*\.jsonl(\.zst)?$/),
      ),
  },
  gemini: {
    home: () => join(process.env.GEMINI_CLI_HOME || homedir(), '.gemini'),
    find: (directory, cwds) =>
      foldersIn(join(directory, 'tmp'))
        .filter((folder) => cwds === undefined || [null, ...cwds].includes(geminiProjectOf(folder)))
        .flatMap((folder) => filesBelow(join(folder, 'chats'), /\.jsonl?$/)),
  },
  opencode: {
    home: () => join(process.env.XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'opencode'),
    find: (directory) => [
      ...opencodeDatabasesIn(directory),
      ...filesBelow(join(directory, 'storage', 'session'), /^[^/]+\/ses_\w+\.json$/),
    ],
  },
  copilot: {
    home: () => process.env.COPILOT_HOME || join(homedir(), '.copilot'),
    find: (directory) => filesBelow(join(directory, 'session-state'), /^[^/]+(\/events)?\.jsonl$/, /^[^/]+$/),
  },
};

/** The agents whose stored conversations can be found. */
export const STORING_AGENTS: readonly StoringAgent[] = Object.keys(LAYOUTS) as StoringAgent[];

/** The rules for the options that say where to look. */
export const FIND_RULES: OptionRules<FindLogFilesOptions> = {
  agent: [`${STORING_AGENTS.join(', ')} or all`, (agent) => [...STORING_AGENTS, 'all'].includes(agent as string)],
  configDirectory: optionRules.text,
  onError: optionRules.function,
};

/** The paths of all stored logs, with those of subagents whose conversation has been deleted. No file is opened. */
export async function findLogFiles(options: FindLogFilesOptions = {}): Promise<string[]> {
  checkOptions('findLogFiles', options, FIND_RULES);
  return findLogFolders(options).flatMap(({ files }) => files);
}

/** The stored logs, by agent. With `cwds`, those that are stored as another directory's are left out. */
export function findLogFolders(
  { configDirectory, agent: wanted = 'all', onError }: FindLogFilesOptions,
  cwds?: readonly string[],
): LogFolder[] {
  return STORING_AGENTS.filter((agent) => wanted === 'all' || agent === wanted).map((agent) => {
    const directory = resolve(configDirectory ?? LAYOUTS[agent].home());
    try {
      return { agent, directory, files: LAYOUTS[agent].find(directory, cwds) };
    } catch (error) {
      if (!(error instanceof LogError) || onError === undefined) throw error;
      onError(error);
      return { agent, directory, files: [] };
    }
  });
}

/** The directory whose chats one of Gemini CLI's folders holds. Older versions don't say. */
export function geminiProjectOf(folder: string): string | null {
  try {
    return readFileSync(join(folder, '.project_root'), 'utf8').trim() || null;
  } catch {
    return null;
  }
}

function foldersIn(directory: string, isWanted: (name: string) => boolean = () => true): string[] {
  return entriesIn(directory).flatMap((entry) =>
    !entry.isFile() && isWanted(entry.name) ? join(directory, entry.name) : [],
  );
}

/** A name that was cut has a hash after it. */
function isClaudeFolderOf(cwd: string, name: string): boolean {
  const own = projectFolderNameOf(cwd);
  return own.length < cwd.length ? name.startsWith(own) : name === own;
}

/** `OPENCODE_DB` names the database of the folder that opencode itself uses. A preview release has one of its own. */
function opencodeDatabasesIn(directory: string): string[] {
  const named = directory === resolve(LAYOUTS.opencode.home()) ? process.env.OPENCODE_DB : undefined;
  if (named) return [resolve(directory, named)].filter((path) => existsSync(path));
  return filesBelow(directory, /^opencode(-[\w.-]+)?\.db$/, NO_FOLDER);
}
