import { readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { timeOf } from '../formats/entry-time.js';
import { GeminiChatDecoder } from '../formats/gemini/chat-decoder.js';
import { isChatHeader, isOpeningContext, messagesIn, projectIn } from '../formats/gemini/chat-entries.js';
import { asObject, asString } from '../json.js';
import { entryOf } from '../summary/maps.js';
import type { LogFolder } from './log-folders.js';
import { readLogFile } from './read-log-file.js';
import { dateOf, type FoundSession, type StoredSession } from './stored-session.js';

type Description = Pick<StoredSession, 'cwd' | 'firstPrompt' | 'startedAt' | 'title' | 'lastMessageAt'>;

/**
 * The conversations among Gemini CLI's chats: `tmp/<project>/chats/*`, with subagents in `chats/<parent id>/`.
 * Resuming a chat of the older form copies it to a second file.
 */
export async function findGeminiSessions({ files }: LogFolder): Promise<FoundSession[]> {
  const chats = new Map<string, string[]>();
  const subagents = new Map<string, string[]>();
  for (const path of files) {
    const folder = basename(dirname(path));
    if (folder !== 'chats') {
      entryOf(subagents, folder, () => []).push(path);
      continue;
    }
    const { id, isUnused } = await readStart(path);
    if (!isUnused) entryOf(chats, id ?? basename(path), () => []).push(path);
  }
  return [...chats].map(([id, own]) => {
    const [path = '', ...later] = own;
    let description: Promise<Description> | undefined;
    const read = (): Promise<Description> => {
      description ??= describe(path, own);
      return description;
    };
    return { id, path, subagentFiles: [...later, ...(subagents.get(id) ?? [])], readStart: read, readEnd: read };
  });
}

/** Gemini CLI stores a chat at each start. One in which nothing was said is no conversation, and it lists none such. */
async function readStart(path: string): Promise<{ id: string | null; isUnused: boolean }> {
  let id: string | null = null;
  for await (const { raw } of readLogFile(path, { onError() {} })) {
    if (isChatHeader(raw)) id ??= asString(raw.sessionId);
    if (id !== null && !messagesIn(raw).every(isOpeningContext)) return { id, isUnused: false };
  }
  return { id, isUnused: id !== null };
}

/** A chat is read whole, since any entry may change or remove an earlier one. */
async function describe(path: string, paths: readonly string[]): Promise<Description> {
  const decoder = new GeminiChatDecoder();
  const root = await readFile(join(path, '..', '..', '.project_root'), 'utf8').catch(() => '');
  let cwd = root.trim() || null;
  let title: string | null = null;
  let startedAt: number | null = null;
  let lastMessageAt: number | null = null;
  for await (const { raw } of readLogFile(paths, { onError() {} })) {
    decoder.decode(raw);
    title = asString(asObject(raw.$set).summary ?? raw.summary) ?? title;
    startedAt ??= timeOf({ timestamp: raw.startTime });
    for (const message of messagesIn(raw)) {
      const project = projectIn(message);
      const time = project === null ? timeOf(message) : null;
      cwd ??= project;
      if (time !== null && time > (lastMessageAt ?? -Infinity)) lastMessageAt = time;
    }
  }
  const firstPrompt = decoder.end().find((update) => update.type === 'prompt')?.text ?? null;
  return { cwd, firstPrompt, startedAt: dateOf(startedAt), title, lastMessageAt: dateOf(lastMessageAt) };
}
