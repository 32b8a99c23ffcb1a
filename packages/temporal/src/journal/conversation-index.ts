import type { Append, Journal } from './journal.js';
import type { AgentSession, IndexRow } from './rows.js';

/** A worker's hold on a conversation's index. It is in the store, so it outlives any worker and any workflow. */
export class ConversationIndex {
  #session: AgentSession | null;
  readonly #append: Append<IndexRow>;

  private constructor(session: AgentSession | null, append: Append<IndexRow>) {
    this.#session = session;
    this.#append = append;
  }

  /** Becomes the index's writer, and lists the turn in it. */
  static async open({ index }: Journal, turnId: string): Promise<ConversationIndex> {
    const append = await index.open();
    const [rows] = await Promise.all([index.load(), append([{ type: 'turn', turnId }])]);
    return new ConversationIndex(rows.findLast((row) => row.type === 'session') ?? null, append);
  }

  get session(): AgentSession | null {
    return this.#session;
  }

  async recordSession(id: string | null, hasHistory: boolean): Promise<void> {
    const known = this.#session;
    if (id === null || (known?.id === id && (known.hasHistory || !hasHistory))) return;
    this.#session = { id, hasHistory };
    await this.#append([{ type: 'session', ...this.#session }]);
  }
}

/** The turns that a worker has taken up, oldest first. */
export async function listTurns({ index }: Journal): Promise<string[]> {
  // Each attempt at a turn lists it.
  return [...new Set((await index.load()).flatMap((row) => (row.type === 'turn' ? [row.turnId] : [])))];
}
