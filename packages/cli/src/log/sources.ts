import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { LogError, SkippedLine } from '@activecli/events';
import { type ListSessionsOptions, listSessions, type StoredSession } from '@activecli/events/node';
import { MAX_NESTING } from '@activecli/events/wire';
import { UsageError } from '../exit.js';
import type { Output } from '../terminal/screen.js';
import type { AdapterLogs, StoredFile } from './adapter-logs.js';

export const STANDARD_INPUT = '-';

/** Whose stored conversations a command reads. */
export type AgentChoice = NonNullable<ListSessionsOptions['agent']>;

/** JSON Lines, compressed or not; the older chats of Gemini CLI; and opencode's database and older conversations. */
const LOG_NAME =
  /\.(jsonl|ndjson)(\.gz|\.zst)?$|(^|[\\/])(session-\d[^\\/]*\.json|opencode(-[\w.-]+)?\.db)$|(^|[\\/])session[\\/][^\\/]+[\\/]ses_\w+\.json$/i;
const OPENCODE_ID = 'ses_';
const MOST_WARNINGS = 10;

/** The stored conversation that an argument names, or `null` if it is to be taken as a path. */
export async function findSession(source: string, agent: AgentChoice = 'all'): Promise<StoredSession | null> {
  if (!(await isId(source))) return null;
  const errors: LogError[] = [];
  const found = await listSessions({ agent, idPrefix: source, onError: (error) => void errors.push(error) });
  // The conversation may be in what can't be read. Only opencode's need a later Node.
  const cause = errors.find(({ neededNode }) => neededNode === null || source.startsWith(OPENCODE_ID));
  if (found.length === 0 && cause !== undefined) throw cause;
  return chooseById(source, found);
}

/** The file that an argument names: that of one of the adapter's stored conversations, or else itself. */
export async function fileOfAdapter(source: string, logs: AdapterLogs): Promise<string> {
  const found = await findOfAdapter(source, logs);
  return found === null ? source : chooseById(source, found).path;
}

/** The adapter's stored conversations whose ids begin with an argument, or `null` if it is to be taken as a path. */
export async function findOfAdapter(source: string, logs: AdapterLogs): Promise<StoredFile[] | null> {
  if (!logs.hasFolder || !(await isId(source))) return null;
  return (await logs.files()).filter(({ id }) => id.startsWith(source));
}

/** Whether an argument is the start of an id, and so no path. */
async function isId(source: string): Promise<boolean> {
  return /^[\w-]+$/.test(source) && (await stat(source).catch(() => null)) === null;
}

/** The one conversation that is meant, of those whose ids begin with an argument. */
export function chooseById<Found extends { readonly id: string }>(source: string, found: readonly Found[]): Found {
  const chosen = found.find(({ id }) => id === source) ?? found[0];
  if (chosen === undefined) {
    throw new Error(`${source}: no such file or stored conversation. "activecli log list" shows the ids.`);
  }
  const ids = [...new Set(found.map(({ id }) => id))];
  if (ids.length === 1 || chosen.id === source) return chosen;
  throw new UsageError(`${source} is the start of ${ids.length} ids, such as ${ids[0]} and ${ids[1]}. Give more.`);
}

/** The files that an argument stands for: itself, the logs below a folder, or a conversation with its subagents. */
export async function filesOf(source: string, agent?: AgentChoice): Promise<string[]> {
  const session = await findSession(source, agent);
  return session === null ? logsAt(source) : filesOfSession(session);
}

/** The logs below a folder. Any other path is one log. */
export async function logsAt(source: string): Promise<string[]> {
  if (!(await stat(source).catch(() => null))?.isDirectory()) return [source];
  const names = (await readdir(source, { recursive: true })).filter((name) => LOG_NAME.test(name));
  if (names.length === 0) throw new Error(`${source}: no .jsonl or .ndjson file in this folder. Name the files.`);
  return names.sort().map((name) => join(source, name));
}

/** All the files of a stored conversation. */
export function filesOfSession({ path, subagentFiles }: Pick<StoredSession, 'path' | 'subagentFiles'>): string[] {
  return [path, ...subagentFiles];
}

/** A file, and the subagents' files that Claude Code keeps in a folder of the same name. */
export async function withSubagentFiles(path: string): Promise<string[]> {
  const folder = join(path.replace(/\.jsonl$/, ''), 'subagents');
  const names = await readdir(folder, { recursive: true }).catch(() => []);
  const subagents = names.filter((name) => /(^|[\\/])agent-[^\\/]*\.jsonl$/.test(name));
  return [path, ...subagents.sort().map((name) => join(folder, name))];
}

/** An `onSkipped` that warns of the first few lines. */
export function warnOfSkipped(output: Output): (skipped: SkippedLine) => void {
  let count = 0;
  return ({ file, line, reason }: SkippedLine): void => {
    count++;
    if (count <= MOST_WARNINGS) output.line(`warning: ${file}:${line}: ${PROBLEMS[reason]}`, 'yellow');
    if (count === MOST_WARNINGS + 1) output.line('warning: more lines like these are not listed', 'yellow');
  };
}

const PROBLEMS: Readonly<Record<SkippedLine['reason'], string>> = {
  not_json: 'text that is not an entry',
  malformed: 'an entry is cut short or broken',
  joined: 'several entries on one line, all read',
  nul_bytes: 'NUL bytes',
  too_long: 'the line is too long to read',
  too_deep: `what is nested more than ${MAX_NESTING} deep is left out`,
  bad_gzip: 'the compressed data is cut short or broken',
};
