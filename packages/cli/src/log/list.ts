import { listSessions } from '@activecli/events/node';
import type { Screen } from '../terminal/screen.js';
import { alignColumns, clip, formatTime } from '../terminal/text.js';

export interface ListOptions {
  readonly cwd?: string;
  readonly json?: boolean;
}

const PROMPT_LENGTH = 60;

/** `activecli log list`. */
export async function list({ cwd, json }: ListOptions, screen: Screen): Promise<void> {
  screen.setStatus('Finding conversations');
  const sessions = await listSessions({ cwd });
  screen.setStatus(null);
  if (json) {
    screen.out.line(JSON.stringify(sessions, null, 2));
  } else if (sessions.length === 0) {
    screen.err.line(`No stored conversations${cwd === undefined ? '' : ` began in ${cwd}`}.`);
  } else {
    const rows = sessions.map((session) => [
      session.id,
      formatTime(session.updatedAt),
      session.cwd ?? '',
      clip(session.firstPrompt ?? '', PROMPT_LENGTH),
    ]);
    const [heading, ...lines] = alignColumns([['id', 'updated', 'folder', 'first prompt'], ...rows]);
    screen.out.line(heading, 'bold');
    screen.out.line(lines.join('\n'));
  }
}
