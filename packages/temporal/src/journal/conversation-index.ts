import type { Append, Journal } from './journal.js';
import type { AgentSession, IndexRow } from './rows.js';

/** A worker's hold on a conversation's index. It is in the store, so it outlives any worker and any workflow. */
export class ConversationIndex {
  /** Whether no earlier turn was completed, so that the agent's conversation may still have to begin. */
  readonly isNew: boolean;
  /** What the earlier turns were charged, in US dollars. */
  readonly spentUsd: number;
  #session: AgentSession | null;
  readonly #append: Append<IndexRow>;
  #writing: Promise<void> = Promise.resolve();

  private constructor(rows: readonly IndexRow[], append: Append<IndexRow>) {
    this.isNew = !rows.some((row) => row.type === 'session' && row.hasHistory);
    this.spentUsd = rows.reduce((sum, row) => sum + (row.type === 'charge' ? row.usd : 0), 0);
    this.#session = rows.findLast((row) => row.type === 'session') ?? null;
    this.#append = append;
  }

  /** Becomes the index's writer, and lists the turn in it. */
  static async open({ index }: Journal, turnId: string): Promise<ConversationIndex> {
    const append = await index.open();
    const [rows] = await Promise.all([index.load(), append([{ type: 'turn', turnId }])]);
    return new ConversationIndex(rows, append);
  }

  get session(): AgentSession | null {
    return this.#session;
  }

  async recordSession(id: string | null, hasHistory: boolean): Promise<void> {
    const known = this.#session;
    if (id === null || (known?.id === id && (known.hasHistory || !hasHistory))) return;
    this.#session = { id, hasHistory };
    await this.#write({ type: 'session', ...this.#session });
  }

  recordCharge(usd: number): Promise<void> {
    return this.#write({ type: 'charge', usd });
  }

  /** Resolves once all that was recorded is stored, and rejects if any of it could not be. */
  flush(): Promise<void> {
    return this.#writing;
  }

  #write(row: IndexRow): Promise<void> {
    this.#writing = this.#writing.then(() => this.#append([row]));
    return this.#writing;
  }
}

/** The turns that a worker has taken up, oldest first. */
export async function listTurns({ index }: Journal): Promise<string[]> {
  // Each attempt at a turn lists it.
  return [...new Set((await index.load()).flatMap((row) => (row.type === 'turn' ? [row.turnId] : [])))];
}
