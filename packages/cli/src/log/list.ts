import type { LogError } from '@activecli/events';
import { listSessions, type StoredSession } from '@activecli/events/node';
import { cachePathOf } from '../cache-folder.js';
import type { Screen } from '../terminal/screen.js';
import { alignColumns, clip, formatTime } from '../terminal/text.js';
import type { AgentChoice } from './sources.js';

export interface ListOptions {
  readonly agent?: AgentChoice;
  readonly cache: boolean;
  readonly cwd?: string;
  readonly json?: boolean;
}

const TITLE_WIDTH = 60;

/** `activecli log list`. */
export async function list(options: ListOptions, screen: Screen): Promise<void> {
  const { agent, cwd, json } = options;
  const sessions = await findStored(options, screen);
  screen.setStatus(null);
  if (json) {
    screen.out.line(JSON.stringify(sessions, null, 2));
  } else if (sessions.length === 0) {
    screen.err.line(`No stored conversations${cwd === undefined ? '' : ` began in ${cwd}`}.`);
  } else {
    const [heading, ...lines] = tableOf(sessions, agent);
    screen.out.line(heading, 'bold');
    screen.out.line(lines.join('\n'));
  }
}

/** The stored conversations that the options choose. A database that can't be read is named. */
export function findStored({ agent, cwd, cache }: ListOptions, screen: Screen): Promise<StoredSession[]> {
  screen.setStatus('Finding conversations');
  const onError = (error: LogError): void => {
    // Nobody asked for that agent, and only another Node would help.
    if (error.neededNode !== null && agent !== 'opencode')
      screen.warn(`${error.message} Its conversations are left out.`);
    else screen.fail(error.message);
  };
  return listSessions({ agent, cwd, onError, cacheDirectory: cache ? cachePathOf('sessions') : undefined });
}

/** A line of headings, and then one for each conversation. One with no title goes by its first prompt. */
export function tableOf(sessions: readonly StoredSession[], agent: AgentChoice | undefined): string[] {
  const rows = sessions.map((session) => [
    session.id,
    session.agent,
    formatTime(session.lastMessageAt ?? session.updatedAt),
    session.cwd ?? '',
    clip(session.title ?? session.firstPrompt ?? '', TITLE_WIDTH),
  ]);
  const table = [['id', 'agent', 'updated', 'folder', 'title'], ...rows];
  const namesAgent = agent === 'all' || (agent === undefined && sessions.some((session) => session.agent !== 'claude'));
  return alignColumns(namesAgent ? table : table.map((row) => row.toSpliced(1, 1)));
}
