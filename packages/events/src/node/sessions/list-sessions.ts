import { checkOptions, type OptionRules, optionRules } from '../../check-options.js';
import type { LogError } from '../../log/log-error.js';
import {
  FIND_RULES,
  type FindLogFilesOptions,
  findLogFolders,
  STORING_AGENTS,
  type StoringAgent,
} from '../log-folders.js';
import { Search } from './search.js';
import type { StoredSession } from './stored-session.js';

/** Which conversations to list. */
export interface ListSessionsOptions extends FindLogFilesOptions {
  /** Lists only the conversations that began in this directory. */
  readonly cwd?: string;
  /** Lists only the conversations whose id starts with this. */
  readonly idPrefix?: string;
  /**
   * A folder in which to keep what is found, so that only the files that changed are read. It holds titles and first
   * prompts, and can be deleted at any time.
   */
  readonly cacheDirectory?: string;
}

/** Whose conversation to find, and where. */
export interface LatestSessionOptions extends Pick<ListSessionsOptions, 'configDirectory' | 'cacheDirectory'> {
  /** The agent that is to go on with it. */
  readonly agent: StoringAgent;
  /** The directory in which it began. */
  readonly cwd: string;
}

const RULES: OptionRules<ListSessionsOptions> = {
  ...FIND_RULES,
  cwd: optionRules.string,
  idPrefix: optionRules.string,
  cacheDirectory: optionRules.text,
};

const LATEST_RULES: OptionRules<LatestSessionOptions> = {
  agent: [`one of ${STORING_AGENTS.join(', ')}`, (agent) => STORING_AGENTS.includes(agent as StoringAgent)],
  cwd: optionRules.text,
  configDirectory: optionRules.text,
  cacheDirectory: optionRules.text,
};

/**
 * The stored conversations, by their last message, latest first. Those in opencode's database need Node 22.13. On an
 * older one `onError` is told, and without that they are left out, unless `agent` asks for them alone.
 */
export async function listSessions(options: ListSessionsOptions = {}): Promise<StoredSession[]> {
  checkOptions('listSessions', options, RULES);
  const { agent, onError = agent === 'opencode' ? throwError : throwUnlessNodeIsTooOld } = options;
  const search = new Search({ ...options, onError });
  // Loaded here, so that totals which the cache answers load no decoder.
  const { findSessions } = await import('./finders.js');
  const sessions: StoredSession[][] = [];
  for (const folder of findLogFolders(options)) sessions.push(await findSessions(folder, search, true));
  // What a deleted conversation said must not stay in the cache.
  if (search.idPrefix === '') search.cache?.loadAll();
  search.cache?.save();
  return sessions.flat().sort((a, b) => lastActiveAt(b) - lastActiveAt(a));
}

/**
 * The id of the conversation that an agent last had in a directory, to `resume`; `null` if there is none. It looks only
 * where the agent keeps that directory's, from the latest file back, and stops once no earlier file can matter.
 */
export async function latestSessionId(options: LatestSessionOptions): Promise<string | null> {
  checkOptions('latestSessionId', options, LATEST_RULES);
  if (options.agent === undefined || options.cwd === undefined)
    throw new TypeError('latestSessionId needs agent and cwd.');
  const search = new Search({ ...options, onError: throwError });
  const { findSessions } = await import('./finders.js');
  const writtenAt = (file: string): number => search.stampOf(file)?.writtenAt ?? 0;
  let latest: StoredSession | undefined;
  for (const folder of findLogFolders(options, search.cwds)) {
    for (const file of folder.files.toSorted((a, b) => writtenAt(b) - writtenAt(a))) {
      if (latest !== undefined && writtenAt(file) < Math.min(lastActiveAt(latest), latest.updatedAt.getTime())) break;
      for (const session of await findSessions({ ...folder, files: [file] }, search, false)) {
        if (canGoOn(session) && (latest === undefined || lastActiveAt(session) > lastActiveAt(latest)))
          latest = session;
      }
    }
  }
  search.cache?.save();
  return latest?.id ?? null;
}

/** Gemini CLI can't go on with a chat whose prompts were all removed, and Copilot CLI stores one before any is sent. */
function canGoOn({ agent, firstPrompt }: StoredSession): boolean {
  return firstPrompt !== null || (agent !== 'gemini' && agent !== 'copilot');
}

function lastActiveAt({ lastMessageAt, updatedAt }: StoredSession): number {
  return (lastMessageAt ?? updatedAt).getTime();
}

function throwError(error: LogError): never {
  throw error;
}

function throwUnlessNodeIsTooOld(error: LogError): void {
  if (error.neededNode === null) throw error;
}
