import type { JsonObject } from '@activecli/events';
import { messageOf } from '@activecli/events/wire';
import { ActiveCliError, type ConnectionHost } from '@activecli/session';
import type { JoinedFile, StoredTranscript } from '@activecli/session/adapter';
import type { Rollout, RolloutFiles } from './rollout-files.js';
import { rowsIn, standaloneRows, subagentsIn } from './rows.js';

/** Comes before a subagent's thread id in the name of its stored file. */
const SUBAGENTS = 'subagents/';

/** A thread's latest local file, if it has one, and what the session made of its two copies. */
interface JoinedThread extends JoinedFile {
  readonly rollout: Rollout | null;
}

/** Keeps the host's store and Codex's own files the same: the conversation's thread, and each subagent's. */
export class StoreSync {
  readonly #host: ConnectionHost;
  readonly #transcript: StoredTranscript;
  readonly #files: RolloutFiles;
  /** By thread, its latest file and how many of that file's bytes are stored. */
  readonly #saved = new Map<string, { readonly path: string; readonly size: number }>();
  /** The threads that wait for their turn to be saved. */
  readonly #queued = new Set<string>();
  #saving: Promise<void> = Promise.resolve();

  constructor(host: ConnectionHost, transcript: StoredTranscript, files: RolloutFiles) {
    this.#host = host;
    this.#transcript = transcript;
    this.#files = files;
  }

  /** Joins Codex's copy of a conversation to the store's, before its thread is opened. */
  async restore(conversationId: string): Promise<void> {
    try {
      // Deleting a thread deletes its subagents too, so all are joined before any is written.
      const threads = await this.#joinAll(conversationId);
      const replaced = [...threads].filter(([, { rollout, missing }]) => rollout !== null && missing === null);
      for (const [id] of replaced) if ((await this.#files.latestOf(id)) !== null) await this.#files.delete(id);
      for (const [id, thread] of threads) {
        await this.#write(id, replaced.length === 0 ? thread : { ...thread, rollout: await this.#files.latestOf(id) });
      }
    } catch (cause) {
      throw failure('restore', cause);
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
    const keep = (read: Rollout, start: number, rows: readonly JsonObject[]): void => {
      this.#transcript.save(conversationId, { name: nameOf(conversationId, threadId), rows });
      this.#saved.set(threadId, { path: read.path, size: start + read.bytes.length });
    };
    const saved = this.#saved.get(threadId);
    if (saved !== undefined) {
      const rest = await this.#files.read(saved.path, saved.size);
      if (rest !== null) keep(rest, saved.size, rowsIn(rest.bytes));
      if (isSameFile(saved.path, path)) return;
    }
    const next = await this.#files.read(path);
    if (next === null || next.bytes.length === 0) return;
    keep(next, 0, saved === undefined ? await this.#files.allRows(threadId, next) : rowsIn(next.bytes));
  }

  /** The conversation's thread comes first. Subagents that ran without the store are found by the rows that name them. */
  async #joinAll(conversationId: string): Promise<Map<string, JoinedThread>> {
    const stored = this.#transcript.files.flatMap(({ name }) => (name === '' ? [] : name.slice(SUBAGENTS.length)));
    const ids = new Set([conversationId, ...stored]);
    const threads = new Map<string, JoinedThread>();
    for (const id of ids) {
      const rollout = await this.#files.latestOf(id);
      const rows = rollout === null ? [] : await this.#files.allRows(id, rollout);
      const keepAside = (): Promise<string> => this.#files.keepAside(id, rows);
      threads.set(id, {
        ...(await this.#transcript.join({ name: nameOf(conversationId, id), rows, keepAside })),
        rollout,
      });
      for (const subagent of subagentsIn(rows)) ids.add(subagent);
    }
    return threads;
  }

  async #write(threadId: string, { rollout, rows, missing }: JoinedThread): Promise<void> {
    if (rows.length === 0) return;
    if (!/^[\w-]+$/.test(threadId)) throw new Error(`"${threadId}" is no thread's id.`);
    let written = rollout;
    if (written === null) written = await this.#files.create(threadId, standaloneRows(rows));
    else if (missing === null) throw new Error(`Codex did not delete ${written.path}.`);
    else if (missing.length > 0) written = await this.#files.extend(written, missing);
    this.#saved.set(threadId, { path: written.path, size: written.bytes.length });
  }
}

function nameOf(conversationId: string, threadId: string): string {
  return threadId === conversationId ? '' : SUBAGENTS + threadId;
}

/** Codex may spell the folder of a file that we made in its own way. */
function isSameFile(a: string, b: string): boolean {
  return a.split(/[\\/]/).at(-1) === b.split(/[\\/]/).at(-1);
}

function failure(task: string, cause: unknown): ActiveCliError {
  if (cause instanceof ActiveCliError && ['store_failed', 'session_busy'].includes(cause.code)) return cause;
  return new ActiveCliError('store_failed', `Could not ${task} Codex's copy of the conversation. ${messageOf(cause)}`, {
    cause,
  });
}
