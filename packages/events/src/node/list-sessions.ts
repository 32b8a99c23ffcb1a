import { realpath, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { checkOptions, type OptionRules, optionRules } from '../check-options.js';
import { findClaudeSessions } from './claude-sessions.js';
import { findCodexSessions } from './codex-sessions.js';
import { findGeminiSessions } from './gemini-sessions.js';
import {
  FIND_RULES,
  type FindLogFilesOptions,
  findLogFolders,
  type LogFolder,
  type StoringAgent,
} from './log-folders.js';
import type { FoundSession, StoredSession } from './stored-session.js';

/** Which conversations to list. */
export interface ListSessionsOptions extends FindLogFilesOptions {
  /** Lists only the conversations that began in this directory. */
  readonly cwd?: string;
  /** Lists only the conversations whose id starts with this. */
  readonly idPrefix?: string;
}

const RULES: OptionRules<ListSessionsOptions> = {
  ...FIND_RULES,
  cwd: optionRules.string,
  idPrefix: optionRules.string,
};

const FINDERS: Readonly<Record<StoringAgent, (folder: LogFolder, idPrefix: string) => Promise<FoundSession[]>>> = {
  claude: findClaudeSessions,
  codex: findCodexSessions,
  gemini: findGeminiSessions,
};

/** The stored conversations, by their last message, latest first. */
export async function listSessions(options: ListSessionsOptions = {}): Promise<StoredSession[]> {
  checkOptions('listSessions', options, RULES);
  const { idPrefix = '' } = options;
  const given = options.cwd === undefined ? null : resolve(options.cwd);
  const real = given === null ? null : await realpath(given).catch(() => given);
  const sessions: StoredSession[] = [];
  for (const folder of await findLogFolders(options)) {
    for (const { id, path, subagentFiles, readStart, readEnd } of await FINDERS[folder.agent](folder, idPrefix)) {
      const stats = id.startsWith(idPrefix) ? await stat(path).catch(() => null) : null;
      if (!stats?.isFile()) continue;
      const start = await readStart();
      if (given !== null && start.cwd !== given && start.cwd !== real) continue;
      const end = await readEnd();
      sessions.push({ id, agent: folder.agent, path, ...start, ...end, updatedAt: stats.mtime, subagentFiles });
    }
  }
  return sessions.sort((a, b) => Number(b.lastMessageAt ?? b.updatedAt) - Number(a.lastMessageAt ?? a.updatedAt));
}
