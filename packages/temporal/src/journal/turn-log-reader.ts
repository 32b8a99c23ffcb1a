import type { Journal } from './journal.js';
import type { TurnRow } from './rows.js';

/** Runs the load of one page. It may run it again. */
type LoadGuard = (load: () => Promise<TurnRow[]>) => Promise<TurnRow[]>;

/** Reads a turn's log from its start, and remembers how far it has come. */
export class TurnLogReader {
  readonly #journal: Journal;
  readonly #turnId: string;
  #page = 0;
  #rowsRead = 0;

  constructor(journal: Journal, turnId: string) {
    this.#journal = journal;
    this.#turnId = turnId;
  }

  /** The rows that were stored since the last call. Nothing is read after an `end` row. */
  async *readNew(guard: LoadGuard = (load) => load()): AsyncGenerator<TurnRow> {
    for (;;) {
      const rows = await guard(() => this.#journal.page(this.#turnId, this.#page).load());
      const last = rows.at(-1);
      // A fenced writer's last rows can be seen and then not count, which must not hide the end that replaces them.
      yield* rows.slice(last?.type === 'end' ? Math.min(this.#rowsRead, rows.length - 1) : this.#rowsRead);
      this.#rowsRead = rows.length;
      if (last?.type !== 'next_page') return;
      this.#page++;
      this.#rowsRead = 0;
    }
  }
}
