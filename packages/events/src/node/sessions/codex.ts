import { basename, join } from 'node:path';
import { toRolloutEntry } from '../../formats/codex/early-rollout.js';
import { RolloutDecoder } from '../../formats/codex/rollout-decoder.js';
import { parentThreadOf, RolloutThreads } from '../../formats/codex/rollout-threads.js';
import { timeOf } from '../../formats/entry-time.js';
import { asObject, asString } from '../../json.js';
import { entryOf } from '../../summary/maps.js';
import type { LogFolder } from '../log-folders.js';
import { readHead, readTail } from './file-ends.js';
import type { Search } from './search.js';
import type { FoundSession, SessionEnd, SessionStart } from './stored-session.js';

/** What a rollout's first entries say of its thread. */
interface Thread extends Omit<SessionStart, 'firstPrompt'> {
  readonly id: string;
  readonly parentId: string | null;
}

const ID_IN_NAME = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/;
const MESSAGE_TYPES: readonly unknown[] = ['message', 'user_message', 'agent_message', 'item_completed'];

/** The conversations among Codex's rollouts. A thread has a further file for each revert, and for each subagent. */
export async function findCodexSessions({ directory, files }: LogFolder, search: Search): Promise<FoundSession[]> {
  const threads = new Map<string, { readonly thread: Thread; readonly files: string[] }>();
  // A name begins with the time, so a thread's first file comes first, and a subagent's after its parent's.
  for (const [, path] of files.map((each) => [basename(each), each] as const).sort(([a], [b]) => (a < b ? -1 : 1))) {
    const thread = await search.remember('thread', path, readThread);
    entryOf(threads, thread.id, () => ({ thread, files: [] })).files.push(path);
  }
  const subagents = new Map<string, string[]>();
  for (const [id, { thread, files: own }] of [...threads].reverse()) {
    const parent = thread.parentId ?? id;
    if (parent === id || !threads.has(parent)) continue;
    entryOf(subagents, parent, () => []).unshift(...own, ...(subagents.get(id) ?? []));
    threads.delete(id);
  }
  let titles: ReadonlyMap<unknown, string | null> | undefined;
  return [...threads.values()].map(({ thread: { id, parentId, cwd, startedAt }, files: own }): FoundSession => {
    const [path = '', ...later] = own;
    return {
      id,
      path,
      subagentFiles: [...later, ...(subagents.get(id) ?? [])],
      isSubagent: parentId !== null,
      async readStart(): Promise<SessionStart> {
        return {
          cwd,
          startedAt,
          firstPrompt: search.isWanted(cwd) ? await search.remember('prompt', path, readFirstPrompt) : null,
        };
      },
      async readEnd(): Promise<SessionEnd> {
        titles ??= readTitles(directory);
        let lastMessageAt: number | null = null;
        for (const each of own.toReversed()) lastMessageAt ??= await search.remember('end', each, readLastMessageTime);
        return { title: titles.get(id) ?? null, lastMessageAt };
      },
    };
  });
}

/** The oldest rollouts name their directory only in a message before the first prompt. */
async function readThread(path: string): Promise<Thread> {
  const threads = new RolloutThreads();
  let startedAt: number | null = null;
  for await (const { raw } of readHead(path)) {
    const entry = toRolloutEntry(raw);
    threads.read(entry);
    startedAt ??= entry.type === 'session_meta' ? (timeOf(threads.meta) ?? timeOf(entry)) : null;
    if (threads.cwd !== null || asObject(entry.payload).type === 'user_message') break;
  }
  const { meta, cwd } = threads;
  const id = asString(meta.id) ?? ID_IN_NAME.exec(basename(path))?.[0] ?? basename(path);
  return { id, parentId: parentThreadOf(meta), cwd, startedAt };
}

/** Codex adds a line to its index each time that a thread is named. */
function readTitles(directory: string): Map<unknown, string | null> {
  const titles = new Map<unknown, string | null>();
  for (const { id, thread_name } of readTail(join(directory, 'session_index.jsonl'), '"thread_name"')) {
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

function readLastMessageTime(path: string): number | null {
  for (const entry of readTail(path, '"payload"')) {
    if (MESSAGE_TYPES.includes(asObject(entry.payload).type)) return timeOf(entry);
  }
  return null;
}
