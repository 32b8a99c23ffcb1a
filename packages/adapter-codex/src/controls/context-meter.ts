import type { Update } from '@activecli/events';
import { ActiveCliError, type ContextUsage } from '@activecli/session';
import type { Thread } from '../protocol/thread.js';

/** Keeps the measure of the context that Codex gives after each model call. */
export class ContextMeter {
  readonly #thread: Thread;
  #usedTokens: number | null = null;
  #maxTokens: number | null = null;

  constructor(thread: Thread) {
    this.#thread = thread;
  }

  onUpdates(updates: readonly Update[]): void {
    for (const update of updates) {
      if (update.type !== 'usage' || update.context === undefined) continue;
      this.#usedTokens = update.context.usedTokens;
      this.#maxTokens = update.context.maxTokens;
    }
  }

  /** For when the conversation has been cut. */
  reset(): void {
    this.#usedTokens = null;
  }

  /** @throws `request_failed` until the conversation has had a reply, since only that tells the context's size. */
  async measure(): Promise<ContextUsage> {
    if (this.#usedTokens === null) {
      // Resuming an open thread makes Codex repeat its measure, after the reply. It is refused if nothing is stored.
      await this.#thread.request('thread/resume').catch(() => {});
      await this.#thread.request('thread/resume', { excludeTurns: true }).catch(() => {});
    }
    if (this.#maxTokens !== null) return { usedTokens: this.#usedTokens ?? 0, maxTokens: this.#maxTokens };
    throw new ActiveCliError('request_failed', "Codex gives the context's size only with the model's first reply.");
  }
}
