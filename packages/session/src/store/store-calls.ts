import type { JsonObject } from '@activecli/events';
import { messageOf } from '@activecli/events/wire';
import { ActiveCliError } from '../errors.js';
import type { ConversationStore, ConversationWriter, TranscriptFile } from '../options/conversation-store.js';

/** One process's calls to the store. Each has a deadline of its own, since rows are still stored after the process ends. */
export class StoreCalls {
  readonly #store: ConversationStore;
  readonly #timeoutMs: number;
  /** A process can move to another id, as with `/clear`. */
  readonly #writers = new Map<string, ConversationWriter>();

  constructor(store: ConversationStore, timeoutMs: number) {
    this.#store = store;
    this.#timeoutMs = timeoutMs;
  }

  load(id: string): Promise<TranscriptFile[]> {
    return this.#inTime('load the conversation', () => this.#store.load(id));
  }

  async open(id: string): Promise<ConversationWriter> {
    const writer = this.#writers.get(id) ?? (await this.#inTime('open the conversation', () => this.#store.open(id)));
    this.#writers.set(id, writer);
    return writer;
  }

  /** @throws `session_busy` if there is a later writer. */
  async append(id: string, name: string, rows: readonly JsonObject[]): Promise<void> {
    const writer = await this.open(id);
    if (!(await this.#inTime('save the transcript', () => writer.append({ name, rows })))) throw takenOver(id);
  }

  /** @throws `session_busy` if this process has opened the conversation, and a later writer has too. */
  async confirm(id: string): Promise<void> {
    const writer = this.#writers.get(id);
    if (writer && !(await this.#inTime('confirm the writer', () => writer.isCurrent()))) throw takenOver(id);
  }

  async #inTime<T>(task: string, work: () => Promise<T>): Promise<T> {
    let timer: NodeJS.Timeout | undefined;
    const timeout = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new Error(`no answer within ${this.#timeoutMs} ms`)), this.#timeoutMs);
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

function takenOver(conversationId: string): ActiveCliError {
  const message = `Another host has resumed conversation ${conversationId}, so this process was stopped. What it did since is not stored.`;
  return new ActiveCliError('session_busy', message);
}
