import type { JsonObject } from '@activecli/events';
import { messageOf } from '@activecli/events/wire';
import { ignore } from '../deferred.js';
import { ActiveCliError } from '../errors.js';
import type { ConversationStore, TranscriptFile } from '../options/conversation-store.js';
import type { SpawnOptions } from '../options/spawn-options.js';
import type { AgentDisk, OwnedDisk } from '../workspace/agent-disk.js';
import { LocalDisk } from '../workspace/local-disk.js';
import { ShellDisk } from '../workspace/shell-disk.js';
import { compareCopies, isContent, type TranscriptFormat } from './compare-copies.js';
import { wholeRowKey } from './row-key.js';
import { StoreCalls } from './store-calls.js';
import type { JoinedFile, LocalCopy, StoredTranscript } from './stored-transcript.js';

/** A name that can't lead out of the folder where an adapter restores it. */
const SAFE_NAME = /^(?:\w[\w.@+-]*(?:\/\w[\w.@+-]*)*)?$/;

const ANY_ROWS: TranscriptFormat = { keyOf: wholeRowKey, isNote: () => false };

export interface SaverListener {
  /** Called once, with the failure that ended the saving. */
  failed(error: ActiveCliError): void;
  notice(text: string): void;
}

/** Loads one process's conversation from the store, and stores its rows in order. The first failure ends that. */
export class TranscriptSaver implements StoredTranscript {
  readonly #store: StoreCalls;
  readonly #options: SpawnOptions;
  readonly #format: TranscriptFormat;
  readonly #listener: SaverListener;
  readonly #files = new Map<string, TranscriptFile>();
  /** By conversation and file, the rows that no append has taken yet. */
  #waiting = new Map<string, Map<string, (readonly JsonObject[])[]>>();
  #saving: Promise<void> = Promise.resolve();
  /** The work that was given to `waitFor`. */
  #reading: Promise<void> = Promise.resolve();
  #failure: ActiveCliError | null = null;
  #disk: Promise<OwnedDisk> | null = null;
  #isClosed = false;

  constructor(
    store: ConversationStore,
    options: SpawnOptions,
    format: TranscriptFormat | undefined,
    listener: SaverListener,
  ) {
    this.#store = new StoreCalls(store, options.requestTimeoutMs);
    this.#options = options;
    this.#format = format ?? ANY_ROWS;
    this.#listener = listener;
  }

  get files(): readonly TranscriptFile[] {
    return [...this.#files.values()];
  }

  /**
   * Loads the conversation that the options name. One that goes on under its id is opened first, so that no other
   * writer adds to it afterwards.
   */
  async load(): Promise<void> {
    const { sessionId, resume, fork } = this.#options;
    if (sessionId === null) return;
    const opening = resume && !fork ? this.#store.open(sessionId) : Promise.resolve();
    // The next process waits for `flush`, so that this opening can't come after its own and shut it out.
    this.#saving = opening.then(ignore, ignore);
    await opening;
    const files = await this.#store.load(sessionId);
    if (!resume) {
      // A first turn that was cut short can leave notes alone, which must not use the id up.
      if (!files.some(({ rows }) => rows.some((row) => isContent(row, this.#format)))) return;
      const message = `The store has a conversation ${sessionId} already. Resume it, or choose another id.`;
      throw new ActiveCliError('invalid_option', message);
    }
    for (const file of files) {
      if (SAFE_NAME.test(file.name)) this.#files.set(file.name, file);
      else throw new ActiveCliError('store_failed', `The store gave a file named ${JSON.stringify(file.name)}.`);
    }
  }

  async join(copy: LocalCopy): Promise<JoinedFile> {
    const { sessionId, fork } = this.#options;
    const { name } = copy;
    if (this.#isClosed) throw new ActiveCliError('exited', 'The process has ended.');
    const stored = this.#files.get(name)?.rows ?? [];
    const { unstored, missing, mustKeep } = compareCopies(copy.rows, stored, this.#format);
    if (mustKeep) {
      const path = await copy.keepAside();
      this.#listener.notice(
        `This machine's copy of conversation ${sessionId} could not be joined to the store's, from which the conversation goes on. What only this machine had is kept in ${path}`,
      );
    }
    const rows = stored.concat(unstored);
    if (unstored.length > 0) {
      this.#files.set(name, { name, rows });
      if (sessionId !== null && !fork) this.save(sessionId, { name, rows: unstored });
      const failure = await this.flush();
      if (failure !== null) throw failure;
    }
    return { name, rows, missing };
  }

  save(conversationId: string, { name, rows }: TranscriptFile): void {
    if (rows.length === 0 || this.#failure !== null) return;
    if (!SAFE_NAME.test(name)) {
      this.#fail(new ActiveCliError('store_failed', `A file named ${JSON.stringify(name)} can't be stored.`));
      return;
    }
    if (this.#waiting.size === 0) this.#saving = this.#saving.then(() => this.#appendWaiting());
    const files = this.#waiting.get(conversationId) ?? new Map<string, (readonly JsonObject[])[]>();
    this.#waiting.set(conversationId, files);
    if (!files.get(name)?.push(rows)) files.set(name, [rows]);
  }

  waitFor(work: Promise<unknown>): void {
    const done = work.then(ignore, (cause: unknown) => {
      const message = `The conversation's files could not be read for the store: ${messageOf(cause)}`;
      this.#fail(new ActiveCliError('store_failed', message, { cause }));
    });
    this.#reading = this.#reading.then(() => done);
  }

  async disk(): Promise<AgentDisk> {
    if (this.#isClosed) throw new ActiveCliError('exited', 'The process has ended.');
    this.#disk ??= openDisk(this.#options);
    return this.#disk;
  }

  /** Resolves once all rows so far are stored, or with the failure that kept some from the store. */
  async flush(): Promise<ActiveCliError | null> {
    await this.#reading;
    await this.#saving;
    return this.#failure;
  }

  /** Why this process must do no more for the conversation, if the store is out of reach or has a later writer. */
  async check(conversationId: string | null): Promise<ActiveCliError | null> {
    if (conversationId === null || this.#failure !== null) return this.#failure;
    return this.#store.confirm(conversationId).then(
      () => null,
      (error: ActiveCliError) => error,
    );
  }

  /** Frees the disk until it is needed again. */
  async rest(): Promise<void> {
    await (await this.#disk)?.rest();
  }

  /** For when the process is gone. */
  async close(): Promise<void> {
    await this.flush();
    this.#isClosed = true;
    await (await this.#disk)?.close();
    await this.flush();
  }

  /** Makes one append for each file. The main file goes last, so that it never names another that the store lacks. */
  async #appendWaiting(): Promise<void> {
    const waiting = this.#waiting;
    this.#waiting = new Map();
    try {
      for (const [id, files] of waiting) {
        for (const [name, lists] of [...files].sort(([a], [b]) => Number(a === '') - Number(b === ''))) {
          if (this.#failure === null) await this.#store.append(id, name, lists.flat());
        }
      }
    } catch (error) {
      this.#fail(error as ActiveCliError);
    }
  }

  #fail(error: ActiveCliError): void {
    if (this.#failure !== null) return;
    this.#failure = error;
    this.#listener.failed(error);
  }
}

/** Any spawner may give the CLI another home, even where the host can see its workspace. */
async function openDisk(options: SpawnOptions): Promise<OwnedDisk> {
  if (options.spawner === null) return new LocalDisk(options);
  return new ShellDisk(options.spawner, options);
}
