import { basename, dirname } from 'node:path';
import { timeOf } from '../../formats/entry-time.js';
import { GeminiChatDecoder } from '../../formats/gemini/chat-decoder.js';
import { isChatHeader, isOpeningContext, messagesIn, projectIn } from '../../formats/gemini/chat-entries.js';
import { asObject, asString } from '../../json.js';
import { entryOf } from '../../summary/maps.js';
import { geminiProjectOf, type LogFolder } from '../log-folders.js';
import { readLogFile } from '../read-log-file.js';
import type { Search } from './search.js';
import type { FoundSession, SessionEnd, SessionStart } from './stored-session.js';

type Description = SessionStart & SessionEnd;

/**
 * The conversations among Gemini CLI's chats: `tmp/<project>/chats/*`, with subagents in `chats/<parent id>/`.
 * Resuming a chat of the older form copies it to a second file.
 */
export async function findGeminiSessions({ files }: LogFolder, search: Search): Promise<FoundSession[]> {
  const chats = new Map<string, string[]>();
  const subagents = new Map<string, string[]>();
  for (const path of files) {
    const folder = basename(dirname(path));
    if (folder !== 'chats') {
      entryOf(subagents, folder, () => []).push(path);
      continue;
    }
    if (search.stampOf(path) === null) continue;
    const { id, isUnused } = await search.remember('start', path, readStart);
    if (!isUnused) entryOf(chats, id ?? basename(path), () => []).push(path);
  }
  const projects = new Map<string, string | null>();
  return [...chats].map(([id, own]) => {
    const [path = '', ...later] = own;
    let description: Promise<Description> | undefined;
    const read = async (): Promise<Description> => {
      // The cache goes by one file, and only a chat that an older version began has two.
      description ??= later.length === 0 ? search.remember('chat', path, () => describe(own)) : describe(own);
      const [described, folder] = [await description, dirname(dirname(path))];
      return { ...described, cwd: entryOf(projects, folder, () => geminiProjectOf(folder)) ?? described.cwd };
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
async function describe(paths: readonly string[]): Promise<Description> {
  const decoder = new GeminiChatDecoder();
  let cwd: string | null = null;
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
  return { cwd, firstPrompt, startedAt, title, lastMessageAt };
}
