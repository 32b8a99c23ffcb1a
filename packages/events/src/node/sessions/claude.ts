import { basename, dirname, join, sep } from 'node:path';
import { UserEvent } from '../../events/user-event.js';
import { timeOf } from '../../formats/entry-time.js';
import { asString } from '../../json.js';
import { entryOf } from '../../summary/maps.js';
import type { LogFolder } from '../log-folders.js';
import { readHead, readTail } from './file-ends.js';
import type { Search } from './search.js';
import type { FoundSession, SessionStart } from './stored-session.js';

const EXTENSION = '.jsonl';

/** The conversations among Claude Code's files: `projects/<project>/<id>.jsonl`, each with its subagents. */
export async function findClaudeSessions({ directory, files }: LogFolder, search: Search): Promise<FoundSession[]> {
  const isSubagent = (path: string): boolean => basename(path).startsWith('agent-');
  const transcripts = files.filter((path) => !isSubagent(path) && basename(path).startsWith(search.idPrefix));
  const projects = new Set(transcripts.map(dirname));
  /** By a transcript's path. */
  const subagents = new Map<string, string[]>();
  for (const path of files.filter(isSubagent)) {
    const [top = '', name = '', id = '', below] = path.slice(directory.length).split(sep).filter(Boolean);
    const project = join(directory, top, name);
    if (!projects.has(project)) continue;
    // Claude Code 2.0 keeps subagents beside the transcripts, and only their entries say whose they are.
    const owner = below === undefined ? await search.remember('owner', path, readSessionId) : id;
    entryOf(subagents, join(project, owner + EXTENSION), () => []).push(path);
  }
  return transcripts.map((path) => ({
    id: basename(path, EXTENSION),
    path,
    subagentFiles: subagents.get(path) ?? [],
    readStart: () => search.remember('start', path, readStart),
    readEnd: () =>
      search.remember('end', path, () => ({ title: readTitle(path), lastMessageAt: readLastMessageTime(path) })),
  }));
}

async function readSessionId(path: string): Promise<string> {
  for await (const { sessionId } of readHead(path)) if (sessionId !== null) return sessionId;
  return '';
}

async function readStart(path: string): Promise<SessionStart> {
  let cwd: string | null = null;
  let firstPrompt: string | null = null;
  let startedAt: number | null = null;
  for await (const event of readHead(path)) {
    cwd ??= asString(event.raw.cwd);
    startedAt ??= event.timestamp?.getTime() ?? null;
    if (event instanceof UserEvent) firstPrompt ??= event.prompt;
    if (cwd !== null && firstPrompt !== null) break;
  }
  return { cwd, firstPrompt, startedAt };
}

/** `/rename` adds a `custom-title` entry, and the CLI adds an `ai-title` by itself. */
function readTitle(path: string): string | null {
  let madeUp: string | null = null;
  for (const { type, customTitle, aiTitle } of readTail(path, '-title"')) {
    if (type === 'custom-title' && typeof customTitle === 'string') return customTitle || madeUp;
    if (type === 'ai-title') madeUp ??= asString(aiTitle);
  }
  return madeUp;
}

function readLastMessageTime(path: string): number | null {
  for (const entry of readTail(path, '"message"')) {
    const time = entry.type === 'user' || entry.type === 'assistant' ? timeOf(entry) : null;
    if (time !== null) return time;
  }
  return null;
}
