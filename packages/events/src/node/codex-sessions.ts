import { basename, join } from 'node:path';
import { RolloutDecoder } from '../formats/codex/rollout-decoder.js';
import { parentThreadOf } from '../formats/codex/rollout-threads.js';
import { timeOf } from '../formats/entry-time.js';
import { asObject, asString, type JsonObject } from '../json.js';
import { entryOf } from '../summary/maps.js';
import { readHead, readTail } from './file-ends.js';
import type { LogFolder } from './log-folders.js';
import { dateOf, type FoundSession } from './stored-session.js';

const ID_IN_NAME = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/;
const MESSAGE_TYPES: readonly unknown[] = ['message', 'user_message', 'agent_message', 'item_completed'];

/** The conversations among Codex's rollouts. A thread has a further file for each revert, and for each subagent. */
export async function findCodexSessions({ directory, files }: LogFolder): Promise<FoundSession[]> {
  const threads = new Map<string, { readonly meta: JsonObject; readonly files: string[] }>();
  // A name begins with the time, so a thread's first file comes first, and a subagent's after its parent's.
  for (const path of files.toSorted((a, b) => (basename(a) < basename(b) ? -1 : 1))) {
    const meta = await readMeta(path);
    const id = asString(meta.id) ?? ID_IN_NAME.exec(basename(path))?.[0] ?? basename(path);
    entryOf(threads, id, () => ({ meta, files: [] })).files.push(path);
  }
  const subagents = new Map<string, string[]>();
  for (const [id, { meta, files: own }] of [...threads].reverse()) {
    const parent = parentThreadOf(meta) ?? id;
    if (parent === id || !threads.has(parent)) continue;
    entryOf(subagents, parent, () => []).unshift(...own, ...(subagents.get(id) ?? []));
    threads.delete(id);
  }
  const titles = await readTitles(directory);
  return [...threads].map(([id, { meta, files: own }]) => {
    const [path = '', ...later] = own;
    const start = { cwd: asString(meta.cwd), startedAt: dateOf(timeOf(meta)) };
    return {
      id,
      path,
      subagentFiles: [...later, ...(subagents.get(id) ?? [])],
      readStart: async () => ({ ...start, firstPrompt: await readFirstPrompt(path) }),
      readEnd: async () => ({ title: titles.get(id) ?? null, lastMessageAt: await readLastMessageTime(own) }),
    };
  });
}

async function readMeta(path: string): Promise<JsonObject> {
  for await (const { raw } of readHead(path)) {
    if (raw.type !== 'session_meta') continue;
    const { id, session_id, source, parent_thread_id, cwd, timestamp = raw.timestamp } = asObject(raw.payload);
    return { id, session_id, source, parent_thread_id, cwd, timestamp };
  }
  return {};
}

/** Codex adds a line to its index each time that a thread is named. */
async function readTitles(directory: string): Promise<Map<unknown, string | null>> {
  const titles = new Map<unknown, string | null>();
  for await (const { id, thread_name } of readTail(join(directory, 'session_index.jsonl'), '"thread_name"')) {
    if (!titles.has(id)) titles.set(id, asString(thread_name));
  }
  return titles;
}

async function readFirstPrompt(path: string): Promise<string | null> {
  const decoder = new RolloutDecoder();
  for await (const { raw } of readHead(path)) {
    for (const update of decoder.decode(raw)) if (update.type === 'prompt') return update.text;
  }
  return null;
}

async function readLastMessageTime(paths: readonly string[]): Promise<Date | null> {
  for (const path of paths.toReversed()) {
    for await (const entry of readTail(path, '"payload"')) {
      if (MESSAGE_TYPES.includes(asObject(entry.payload).type)) return dateOf(timeOf(entry));
    }
  }
  return null;
}
