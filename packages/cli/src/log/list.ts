import type { LogError } from '@activecli/events';
import { listSessions } from '@activecli/events/node';
import { cachePathOf } from '../cache-folder.js';
import { UsageError } from '../exit.js';
import type { Screen } from '../terminal/screen.js';
import { alignColumns, clip, formatTime } from '../terminal/text.js';
import { AdapterLogs, type Stored } from './adapter-logs.js';
import type { AgentChoice } from './sources.js';

export interface ListOptions {
  readonly agent?: AgentChoice;
  readonly adapter?: string;
  readonly cache: boolean;
  readonly cwd?: string;
  readonly json?: boolean;
}

const TITLE_WIDTH = 60;

/** `activecli log list`. */
export async function list(options: ListOptions, screen: Screen): Promise<void> {
  const { agent, cwd, json } = options;
  const sessions = await findStored(options, await AdapterLogs.of(options, screen), screen);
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
export function findStored(
  { agent, cwd, cache }: ListOptions,
  own: AdapterLogs | null,
  screen: Screen,
): Promise<Stored[]> {
  if (own !== null && cwd !== undefined)
    throw new UsageError('--cwd does not go with --adapter, whose logs name no folder.');
  screen.setStatus('Finding conversations');
  const onError = (error: LogError): void => {
    // Nobody asked for that agent, and only another Node would help.
    if (error.neededNode !== null && agent !== 'opencode')
      screen.warn(`${error.message} Its conversations are left out.`);
    else screen.fail(error.message);
  };
  return (
    own?.list(onError) ??
    listSessions({ agent, cwd, onError, cacheDirectory: cache ? cachePathOf('sessions') : undefined })
  );
}

/** A line of headings, and then one for each conversation. One with no title goes by its first prompt. */
export function tableOf(sessions: readonly Stored[], agent: AgentChoice | undefined): string[] {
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
