import type { ToolCallUpdate, Update } from '@activecli/events';

/** Tells a refused or an interrupted call from a failed one, for a CLI that has one word for all three. */
export class CallEndings {
  /** Whether the running turn has been told to end. */
  isInterrupted = false;
  readonly #denied = new Set<string | null>();

  /** Records the answer to a call's request. After an interrupt, a refusal only closes the request. */
  noteAnswer(callId: string | null, isApproved: boolean): void {
    if (isApproved) this.#denied.delete(callId);
    else if (!this.isInterrupted) this.#denied.add(callId);
  }

  /** The status of a call that the CLI leaves unfinished at the end of its turn. */
  statusOfUnfinished(callId: string): 'denied' | 'interrupted' {
    return this.#denied.has(callId) ? 'denied' : 'interrupted';
  }

  /** The same updates, with the real cause in place of `failed`. */
  explain(updates: readonly Update[]): readonly Update[] {
    if (this.#denied.size === 0 && !this.isInterrupted) return updates;
    return updates.map((update) =>
      update.type === 'tool_call' && update.status === 'failed' ? this.#explained(update) : update,
    );
  }

  /** Forgets the turn that has ended. */
  reset(): void {
    this.isInterrupted = false;
    this.#denied.clear();
  }

  #explained(call: ToolCallUpdate): ToolCallUpdate {
    if (!this.#denied.has(call.id)) return this.isInterrupted ? { ...call, status: 'interrupted' } : call;
    // A command with an exit code has run in spite of its denial, and the session must see that.
    const hasRun = call.detail?.type === 'command' && call.detail.exitCode !== null;
    return hasRun ? call : { ...call, status: 'denied' };
  }
}
