import { isDeepStrictEqual } from 'node:util';
import type { JsonObject } from '@activecli/events';
import { ActiveCliError, type ConnectionHost, type StoredTranscript } from '@activecli/session';
import { type RolloutFiles, rowsIn } from './rollout-files.js';
import { standaloneRows } from './standalone-rows.js';

/** Comes before a subagent's thread id in the name of its stored file. */
const SUBAGENTS = 'subagents/';

/** Keeps the host's store and Codex's own files the same: the conversation's thread, and each subagent's. */
export class StoreSync {
  readonly #host: ConnectionHost;
  readonly #transcript: StoredTranscript;
  readonly #files: RolloutFiles;
  /** By thread, its latest file and how many of that file's lines are stored. */
  readonly #saved = new Map<string, { readonly path: string; readonly lineCount: number }>();
  /** The threads that wait for their turn to be saved. */
  readonly #queued = new Set<string>();
  #saving: Promise<void> = Promise.resolve();

  constructor(host: ConnectionHost, transcript: StoredTranscript, files: RolloutFiles) {
    this.#host = host;
    this.#transcript = transcript;
    this.#files = files;
  }

  /** Brings Codex's copy of a conversation up to the store's, before its thread is opened. */
  async restore(conversationId: string): Promise<void> {
    // Replacing a thread removes its subagents too, so it goes first.
    const files = this.#transcript.files.toSorted((a, b) => a.name.length - b.name.length);
    for (const { name, rows } of files) {
      await this.#restoreThread(
        conversationId,
        name === '' ? conversationId : name.slice(SUBAGENTS.length),
        rows,
      ).catch((cause: unknown) => Promise.reject(failure('restore', cause)));
    }
  }

  /** Gives a fork the subagents of the conversation that it was made from. */
  copySubagentsTo(forkId: string): void {
    for (const file of this.#transcript.files) if (file.name !== '') this.#transcript.save(forkId, file);
  }

  /** Saves a thread's new rows. Resolves when they, and all that were asked for earlier, are with the session. */
  save(conversationId: string, threadId: string): Promise<void> {
    this.#queued.add(threadId);
    this.#saving = this.#saving
      .then(() => (this.#queued.delete(threadId) ? this.#saveNewRows(conversationId, threadId) : undefined))
      .catch((cause: unknown) => this.#host.fail(failure('read', cause)));
    return this.#saving;
  }

  async #saveNewRows(conversationId: string, threadId: string): Promise<void> {
    const path = await this.#files.pathOf(threadId);
    if (path === null) return;
    const lines = await this.#files.readLines(path);
    const saved = this.#saved.get(threadId);
    const rows = rowsIn(lines.slice(saved?.path === path ? saved.lineCount : 0));
    const fresh = saved === undefined ? standaloneRows(await this.#files.withEarlierRows(rows), threadId) : rows;
    this.#store(conversationId, threadId, fresh);
    this.#saved.set(threadId, { path, lineCount: lines.length });
  }

  async #restoreThread(conversationId: string, threadId: string, stored: readonly JsonObject[]): Promise<void> {
    if (!/^[\w-]+$/.test(threadId)) throw new Error(`"${threadId}" is no thread's id.`);
    const wanted = standaloneRows(stored, threadId);
    const path = await this.#files.pathOf(threadId);
    if (path !== null) {
      const lines = await this.#files.readLines(path);
      const local = await this.#files.withEarlierRows(rowsIn(lines));
      const onlyLocal = rowsAfter(local, stored.at(-1));
      const onlyStored = onlyLocal === null ? rowsAfter(wanted, local.at(-1)) : [];
      if (onlyStored !== null) {
        // One copy goes on from the other, as after a crash or a turn on another machine.
        if (onlyStored.length > 0) await this.#files.write(path, [...lines, ...linesOf(onlyStored)]);
        if (!this.#host.options.fork) this.#store(conversationId, threadId, onlyLocal ?? []);
        this.#saved.set(threadId, { path, lineCount: lines.length + onlyStored.length });
        return;
      }
      await this.#files.delete(threadId);
    }
    this.#saved.set(threadId, { path: await this.#files.create(threadId, linesOf(wanted)), lineCount: wanted.length });
  }

  #store(conversationId: string, threadId: string, rows: readonly JsonObject[]): void {
    this.#transcript.save(conversationId, { name: threadId === conversationId ? '' : SUBAGENTS + threadId, rows });
  }
}

/** The rows after that one, or `null` if it is not among them. */
function rowsAfter(rows: readonly JsonObject[], row: JsonObject | undefined): JsonObject[] | null {
  const index = rows.findLastIndex((each) => isDeepStrictEqual(each, row));
  return index === -1 ? null : rows.slice(index + 1);
}

function linesOf(rows: readonly JsonObject[]): string[] {
  return rows.map((row) => JSON.stringify(row));
}

function failure(task: string, cause: unknown): ActiveCliError {
  const reason = cause instanceof Error ? cause.message : String(cause);
  return new ActiveCliError('store_failed', `Could not ${task} Codex's copy of the conversation. ${reason}`, { cause });
}
