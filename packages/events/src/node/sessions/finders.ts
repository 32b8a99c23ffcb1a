import type { LogFolder, StoringAgent } from '../log-folders.js';
import { findClaudeSessions } from './claude.js';
import { findCodexSessions } from './codex.js';
import { findCopilotSessions } from './copilot.js';
import { findGeminiSessions } from './gemini.js';
import { findOpencodeSessions } from './opencode.js';
import type { Search } from './search.js';
import type { FoundSession, StoredSession } from './stored-session.js';

type Finder = (folder: LogFolder, search: Search) => Promise<FoundSession[]> | FoundSession[];

const FINDERS: Readonly<Record<StoringAgent, Finder>> = {
  claude: findClaudeSessions,
  codex: findCodexSessions,
  gemini: findGeminiSessions,
  opencode: findOpencodeSessions,
  copilot: findCopilotSessions,
};

/** The conversations in a folder's files that a search is for. A subagent whose parent is not among them counts as one. */
export async function findSessions(
  folder: LogFolder,
  search: Search,
  withSubagents: boolean,
): Promise<StoredSession[]> {
  const sessions: StoredSession[] = [];
  for (const found of await FINDERS[folder.agent](folder, search)) {
    const { id, path, subagentFiles } = found;
    if (!id.startsWith(search.idPrefix) || (found.isSubagent && !withSubagents)) continue;
    const updatedAt = found.updatedAt ?? search.stampOf(path)?.writtenAt;
    if (updatedAt === undefined) continue;
    const { cwd, firstPrompt, startedAt } = await found.readStart();
    if (!search.isWanted(cwd)) continue;
    const { title, lastMessageAt } = await found.readEnd();
    sessions.push({
      id,
      agent: folder.agent,
      path,
      cwd,
      firstPrompt,
      startedAt: dateOf(startedAt),
      title,
      lastMessageAt: dateOf(lastMessageAt),
      updatedAt: new Date(Math.round(updatedAt)),
      subagentFiles,
    });
  }
  return sessions;
}

function dateOf(time: number | null): Date | null {
  return time === null ? null : new Date(time);
}
