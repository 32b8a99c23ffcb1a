import { readdir, realpath, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { unreadable } from './file-chunks.js';
import { readHead } from './transcript-head.js';

/** A conversation that Claude Code has stored. A field is `null` if the start of the transcript does not give it. */
export interface StoredSession {
  /** What `resume` takes. */
  readonly id: string;
  /** The transcript. */
  readonly path: string;
  /** The directory in which the conversation began, as its entries record it. */
  readonly cwd: string | null;
  /** The first thing that a person wrote. */
  readonly firstPrompt: string | null;
  readonly startedAt: Date | null;
  /** When the transcript was last written. */
  readonly updatedAt: Date;
  /** Read these together with `path` for the conversation's whole usage. */
  readonly subagentFiles: readonly string[];
}

/** Which conversations to list. */
export interface ListSessionsOptions {
  /** By default `CLAUDE_CONFIG_DIR`, or else `~/.claude`. */
  readonly configDirectory?: string;
  /** Lists only the conversations that began in this directory. */
  readonly cwd?: string;
  /** Lists only the conversations whose id starts with this. */
  readonly idPrefix?: string;
}

const EXTENSION = '.jsonl';

/** The stored conversations, latest first. Only the start of each transcript is read. */
export async function listSessions(options: ListSessionsOptions = {}): Promise<StoredSession[]> {
  const configDirectory = options.configDirectory ?? (process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'));
  const projects = resolve(configDirectory, 'projects');
  let sessions: StoredSession[] = [];
  for (const project of await namesIn(projects)) {
    sessions = sessions.concat(await listProject(join(projects, project), options.idPrefix ?? ''));
  }
  if (options.cwd !== undefined) {
    const given = resolve(options.cwd);
    const real = await realpath(given).catch(() => given);
    sessions = sessions.filter(({ cwd }) => cwd === given || cwd === real);
  }
  return sessions.sort((a, b) => b.updatedAt.getTime() - a.updatedAt.getTime());
}

async function listProject(directory: string, idPrefix: string): Promise<StoredSession[]> {
  const names = (await namesIn(directory)).filter((name) => name.endsWith(EXTENSION));
  const transcripts = names.filter((name) => !isSubagentFile(name) && name.startsWith(idPrefix));
  if (transcripts.length === 0) return [];
  // Claude Code 2.0 keeps subagents beside the transcripts, and only their entries say whose they are.
  const besides: { path: string; sessionId: string | null }[] = [];
  for (const path of names.filter(isSubagentFile).map((name) => join(directory, name))) {
    besides.push({ path, sessionId: (await readHead(path, (head) => head.sessionId !== null)).sessionId });
  }
  const sessions: StoredSession[] = [];
  for (const name of transcripts) {
    const id = basename(name, EXTENSION);
    const path = join(directory, name);
    const [stats, { cwd, firstPrompt, startedAt }, nested] = await Promise.all([
      stat(path).catch(() => null),
      readHead(path, (head) => head.cwd !== null && head.firstPrompt !== null),
      namesIn(join(directory, id, 'subagents'), true),
    ]);
    if (!stats?.isFile()) continue;
    const subagentFiles = [
      ...besides.filter(({ sessionId }) => sessionId === id).map((file) => file.path),
      ...nested.filter(isSubagentFile).map((file) => join(directory, id, 'subagents', file)),
    ];
    sessions.push({ id, path, cwd, firstPrompt, startedAt, updatedAt: stats.mtime, subagentFiles });
  }
  return sessions;
}

function isSubagentFile(path: string): boolean {
  return basename(path).startsWith('agent-') && path.endsWith(EXTENSION);
}

/** The sorted names in a directory, and none if there is no such directory. */
async function namesIn(directory: string, recursive: boolean = false): Promise<string[]> {
  try {
    return (await readdir(directory, { recursive })).sort();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') return [];
    throw unreadable(directory, error);
  }
}
