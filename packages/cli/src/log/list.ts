import { listSessions, type StoredSession } from '@activecli/events/node';
import type { Screen } from '../terminal/screen.js';
import { alignColumns, clip, formatTime } from '../terminal/text.js';
import type { AgentChoice } from './sources.js';

export interface ListOptions {
  readonly agent?: AgentChoice;
  readonly cwd?: string;
  readonly json?: boolean;
}

const TITLE_WIDTH = 60;

/** `activecli log list`. */
export async function list({ agent, cwd, json }: ListOptions, screen: Screen): Promise<void> {
  screen.setStatus('Finding conversations');
  const sessions = await listSessions({ agent, cwd });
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
  return alignColumns(agent === 'all' ? table : table.map((row) => row.toSpliced(1, 1)));
}
