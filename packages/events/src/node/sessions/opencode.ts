import { basename } from 'node:path';
import { asTime } from '../../formats/entry-time.js';
import { conversationIn, messagesIn, promptIn, timeIn } from '../../formats/opencode/entries.js';
import { asString, type JsonObject, parseObject } from '../../json.js';
import { LogError } from '../../log/log-error.js';
import { entryOf } from '../../summary/maps.js';
import { conversationPathOf } from '../log-file.js';
import type { LogFolder } from '../log-folders.js';
import { OpencodeDatabase } from '../opencode/database.js';
import type { Line } from '../opencode/lines.js';
import { type Database, readDatabase } from '../opencode/sqlite.js';
import { isStorageFile, linesInStorage } from '../opencode/storage.js';
import type { Search } from './search.js';
import type { FoundSession, SessionEnd, SessionStart } from './stored-session.js';

interface Description extends SessionStart, SessionEnd {
  readonly parentId: string | null;
  readonly updatedAt: number | null;
}

/** What a conversation is called until a model has named it. */
const NO_TITLE = /^(New|Child) session - \d{4}-\d\d-\d\dT[\d:.]+Z$/;

/** The conversations in opencode's databases, and those in its older files that no database has taken over. */
export async function findOpencodeSessions({ files }: LogFolder, search: Search): Promise<FoundSession[]> {
  const found = new Map<string, FoundSession>();
  const subagents = new Map<string, string[]>();
  // The databases go last, so that theirs is the copy that stays.
  for (const path of files.toSorted((a, b) => Number(isStorageFile(b)) - Number(isStorageFile(a)))) {
    try {
      if (isStorageFile(path)) {
        const [id, description] = [basename(path, '.json'), await search.remember('all', path, describeStored)];
        if (description.parentId === null) found.set(id, sessionOf(id, path, description));
        else entryOf(subagents, description.parentId, () => []).push(path);
      } else {
        for (const session of readDatabase(path, (opened) => sessionsIn(opened, path, search)))
          found.set(session.id, session);
      }
    } catch (error) {
      if (!(error instanceof LogError)) throw error;
      search.onError(error);
    }
  }
  return [...found.values()].map((session) =>
    isStorageFile(session.path) ? { ...session, subagentFiles: filesUnder(session.id, subagents) } : session,
  );
}

/** The files of a conversation's subagents, and of theirs. Each is taken once, however the files name their parents. */
function filesUnder(id: string, subagents: Map<string, string[]>): string[] {
  const own = subagents.get(id) ?? [];
  subagents.delete(id);
  return own.flatMap((path) => [path, ...filesUnder(basename(path, '.json'), subagents)]);
}

/** One in which nothing was said is no conversation. */
function* sessionsIn(opened: Database, path: string, search: Search): Iterable<FoundSession> {
  const database = new OpencodeDatabase(opened);
  for (const conversation of database.conversations()) {
    const { id } = conversation;
    if (conversation.parentID || !id.startsWith(search.idPrefix) || !search.isWanted(asString(conversation.directory)))
      continue;
    const lastMessageAt = asTime(database.lastMessageTimeOf(id));
    if (lastMessageAt === null) continue;
    const description = describe(conversation, firstPromptIn(database.messagesOf(id)), lastMessageAt);
    yield sessionOf(id, conversationPathOf(path, id), description);
  }
}

function describeStored(path: string): Description {
  const [first, ...messages] = linesInStorage(path);
  const conversation = (first && conversationIn(entryIn(first))) ?? {};
  const [last] = messages.slice(-1).flatMap((line) => messagesIn(entryIn(line)));
  return describe(conversation, firstPromptIn(messages), last ? timeIn(last.info, 'created') : null);
}

function describe(conversation: JsonObject, firstPrompt: string | null, lastMessageAt: number | null): Description {
  const title = asString(conversation.title)?.replace(NO_TITLE, '') || null;
  const [startedAt, updatedAt] = [timeIn(conversation, 'created'), timeIn(conversation, 'updated')];
  const [cwd, parentId] = [asString(conversation.directory), asString(conversation.parentID)];
  return { cwd, firstPrompt, startedAt, title, lastMessageAt, updatedAt, parentId };
}

function sessionOf(id: string, path: string, description: Description): FoundSession {
  return {
    id,
    path,
    subagentFiles: [],
    updatedAt: description.updatedAt,
    readStart: () => description,
    readEnd: () => description,
  };
}

function firstPromptIn(lines: Iterable<Line>): string | null {
  for (const line of lines) {
    const [prompt] = messagesIn(entryIn(line)).flatMap((message) => promptIn(message) ?? []);
    if (prompt !== undefined) return prompt.text;
  }
  return null;
}

function entryIn({ text }: Line): JsonObject {
  return parseObject(text.slice(0, text.indexOf('\n'))) ?? {};
}
