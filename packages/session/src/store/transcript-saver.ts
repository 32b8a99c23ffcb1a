import { ignore } from '../deferred.js';
import { ActiveCliError, messageOf } from '../errors.js';
import type { SpawnOptions } from '../spawn-options.js';
import type { ConversationStore, ConversationWriter, StoredTranscript, TranscriptFile } from './conversation-store.js';

/** A name that can't lead out of the folder where an adapter restores it. */
const SAFE_NAME = /^(?:\w[\w.@+-]*(?:\/\w[\w.@+-]*)*)?$/;

/** Loads one process's conversation from the store, and stores its rows in order. The first failure ends that. */
export class TranscriptSaver implements StoredTranscript {
  files: readonly TranscriptFile[] = [];
  readonly #store: ConversationStore;
  readonly #options: SpawnOptions;
  readonly #onFailure: (error: ActiveCliError) => void;
  /** A process can move to another id, as with `/clear`. */
  readonly #writers = new Map<string, ConversationWriter>();
  #saving: Promise<void> = Promise.resolve();
  #failure: ActiveCliError | null = null;

  constructor(store: ConversationStore, options: SpawnOptions, onFailure: (error: ActiveCliError) => void) {
    this.#store = store;
    this.#options = options;
    this.#onFailure = onFailure;
  }

  /**
   * Loads the conversation that the options name. One that goes on under its id is opened first, so that no other
   * writer adds to it afterwards.
   */
  async load(): Promise<void> {
    const { sessionId, resume, fork } = this.#options;
    if (sessionId === null) return;
    const opening = resume && !fork ? this.#writerFor(sessionId) : Promise.resolve();
    // The next process waits for `flush`, so that this opening can't come after its own and shut it out.
    this.#saving = opening.then(ignore, ignore);
    await opening;
    const files = await this.#inTime('load the conversation', () => this.#store.load(sessionId));
    if (!resume && files.length > 0) {
      const message = `The store has a conversation ${sessionId} already. Resume it, or choose another id.`;
      throw new ActiveCliError('invalid_option', message);
    }
    const unsafe = files.find(({ name }) => !SAFE_NAME.test(name));
    if (unsafe !== undefined) {
      throw new ActiveCliError('store_failed', `The store gave a file named ${JSON.stringify(unsafe.name)}.`);
    }
    this.files = files;
  }

  save(conversationId: string, file: TranscriptFile): void {
    if (file.rows.length === 0) return;
    this.#saving = this.#saving.then(async () => {
      if (this.#failure !== null) return;
      try {
        const writer = await this.#writerFor(conversationId);
        if (!(await this.#inTime('save the transcript', () => writer.append(file)))) throw takenOver(conversationId);
      } catch (error) {
        this.#failure = error as ActiveCliError;
        this.#onFailure(this.#failure);
      }
    });
  }

  /** Resolves once all rows so far are stored, or with the failure that kept some from the store. */
  async flush(): Promise<ActiveCliError | null> {
    await this.#saving;
    return this.#failure;
  }

  /** Why this process must do no more for the conversation, if the store is out of reach or has a later writer. */
  async check(conversationId: string | null): Promise<ActiveCliError | null> {
    const writer = this.#writers.get(conversationId ?? '');
    if (writer === undefined || this.#failure !== null) return this.#failure;
    return this.#inTime('confirm the writer', () => writer.isCurrent()).then(
      (isCurrent) => (isCurrent ? null : takenOver(conversationId)),
      (error: ActiveCliError) => error,
    );
  }

  async #writerFor(id: string): Promise<ConversationWriter> {
    const writer = this.#writers.get(id) ?? (await this.#inTime('open the conversation', () => this.#store.open(id)));
    this.#writers.set(id, writer);
    return writer;
  }

  /** The deadline is its own, since rows are still stored after the process has ended. */
  async #inTime<T>(task: string, work: () => Promise<T>): Promise<T> {
    const { requestTimeoutMs } = this.#options;
    let timer: NodeJS.Timeout | undefined;
    const timeout = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new Error(`no answer within ${requestTimeoutMs} ms`)), requestTimeoutMs);
    });
    try {
      return await Promise.race([work(), timeout]);
    } catch (cause) {
      throw new ActiveCliError('store_failed', `The store could not ${task}: ${messageOf(cause)}`, { cause });
    } finally {
      clearTimeout(timer);
    }
  }
}

function takenOver(conversationId: string | null): ActiveCliError {
  const message = `Another host has resumed conversation ${conversationId}, so this process was stopped. What it did since is not stored.`;
  return new ActiveCliError('session_busy', message);
}
