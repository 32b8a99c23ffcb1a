import type { ResultEvent } from '@activecli/events';
import { countTokens } from '@activecli/events/wire';
import type { Connection } from '../adapter/adapter.js';
import type { HistoryMessage } from '../adapter/history-message.js';
import { type HistorySource, readHistory } from '../options/history.js';
import type { Prompt } from '../turns/prompt.js';
import type { UpdateStream } from '../updates/update-stream.js';
import { quoteHistory } from './quote.js';
import { shorten } from './shorten.js';

/** A CLI may take a round trip for each message, over a slow link. */
const MS_PER_MESSAGE = 250;

/** Gets an earlier conversation to the model of a new one, once, however many processes that takes. */
export class Handoff {
  readonly #source: HistorySource;
  readonly #updates: UpdateStream;
  #messages: readonly HistoryMessage[] | null = null;
  /** What is still to go ahead of a prompt, on an agent that takes no messages. */
  #quote: string | null = null;

  /** @param updates - Told what was left out of a history that is too long. */
  constructor(source: HistorySource, updates: UpdateStream) {
    this.#source = source;
    this.#updates = updates;
  }

  /** How long `give` may take, beyond the time for any request. */
  get timeNeededMs(): number {
    return (this.#messages?.length ?? 0) * MS_PER_MESSAGE;
  }

  /** Called before any process starts, so that a wrong history starts none. */
  async read(): Promise<void> {
    // The view is loaded only by hosts that hand a conversation over.
    const [updates, { messagesOf }] = await Promise.all([readHistory(this.#source), import('./messages.js')]);
    if (this.#messages !== null) return;
    const { messages, notice } = shorten(messagesOf(updates));
    this.#messages = messages;
    if (notice !== null) this.#updates.noticeOfStart(notice);
  }

  /**
   * Called after the handshake of each process that begins the conversation.
   * @returns Whether the CLI now holds the history, so that a later process must resume.
   */
  async give(connection: Connection, canSeed: boolean): Promise<boolean> {
    const messages = this.#messages ?? [];
    if (messages.length === 0) return false;
    this.#quote = canSeed ? null : quoteHistory(messages);
    if (canSeed) await connection.seed?.(messages);
    return canSeed;
  }

  /** The prompt to write. Behind a quotation, what began like a command is text. */
  promptFor(prompt: Prompt): Prompt {
    const { command: _, ...plain } = prompt;
    return this.#quote === null ? prompt : { ...plain, text: this.#quote + prompt.text };
  }

  /** An agent may drop a prompt that its model never answered, so the quotation is repeated until one is. */
  noteResult(result: ResultEvent | null): void {
    const hasTokens = result?.usage ? countTokens([result.usage]) > 0 : false;
    if (result?.endReason === 'completed' || hasTokens) this.#quote = null;
  }
}
