import type { Append, Journal } from './journal.js';
import type { TurnRow } from './rows.js';

/** A reader loads a whole page at each poll. */
const PAGE_CHARACTERS = 32_768;
const BATCH_MS = 100;

/** The one writer of a turn's log. After its first failure it stores nothing more. */
export class TurnLogWriter {
  readonly #journal: Journal;
  readonly #turnId: string;
  readonly #failure = new AbortController();
  #append!: Append<TurnRow>;
  #page = 0;
  #pageCharacters = 0;
  #batch: TurnRow[] = [];
  #timer: NodeJS.Timeout | undefined;
  #writing: Promise<void> = Promise.resolve();

  constructor(journal: Journal, turnId: string) {
    this.#journal = journal;
    this.#turnId = turnId;
  }

  /** Aborts, with the error, when rows could not be stored. */
  get failed(): AbortSignal {
    return this.#failure.signal;
  }

  /** Takes the log from any earlier writer, and gives the rows that it holds. */
  async open(): Promise<TurnRow[]> {
    const page = this.#journal.page(this.#turnId, this.#page);
    this.#append = await page.open();
    const rows = await page.load();
    if (rows.at(-1)?.type !== 'next_page') return rows;
    this.#page++;
    return rows.concat(await this.open());
  }

  /** Stores a row soon, together with others. */
  add(row: TurnRow): void {
    this.#batch.push(row);
    this.#timer ??= setTimeout(() => void this.write(), BATCH_MS);
  }

  /** Stores the rows at once, after all that were added before. A failure that is not awaited shows in `failed`. */
  write(...rows: TurnRow[]): Promise<void> {
    this.#batch.push(...rows);
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#writing = this.#writing.then(() => this.#storeBatch());
    this.#writing.catch((error: unknown) => this.#failure.abort(error));
    return this.#writing;
  }

  async #storeBatch(): Promise<void> {
    if (this.#batch.length === 0) return;
    if (this.#pageCharacters > PAGE_CHARACTERS) await this.#turnPage();
    const rows = this.#batch;
    this.#batch = [];
    this.#pageCharacters += JSON.stringify(rows).length;
    await this.#append(rows);
  }

  /** The new page is opened before the old one points to it, so a writer that follows the pointer is the later one. */
  async #turnPage(): Promise<void> {
    const next = await this.#journal.page(this.#turnId, ++this.#page).open();
    await this.#append([{ type: 'next_page' }]);
    this.#append = next;
    this.#pageCharacters = 0;
  }
}
