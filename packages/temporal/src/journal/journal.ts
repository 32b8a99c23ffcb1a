import { createHash } from 'node:crypto';
import type { JsonObject } from '@activecli/events';
import { messageOf } from '@activecli/events/wire';
import { ActiveCliError, type ConversationStore } from '@activecli/session';
import { describeWrongVersion, FORMAT_VERSION } from '../messages.js';
import type { IndexRow, TurnRow } from './rows.js';

const STORE_TIMEOUT_MS = 60_000;

/** Stores rows, all or none. It rejects with `session_busy` once a later writer has opened the list. */
export type Append<Row> = (rows: readonly Row[]) => Promise<void>;

/** What a conversation keeps in the store beside its transcript: an index, and for each turn a log in pages. */
export class Journal {
  readonly index: RowList<IndexRow>;
  readonly #store: ConversationStore;
  readonly #key: string;

  constructor(store: ConversationStore, conversationId: string) {
    this.#store = store;
    // A workflow's id may be longer than a store's key can be.
    this.#key = `temporal-${createHash('sha256').update(conversationId).digest('hex')}`;
    this.index = new RowList(store, this.#key);
  }

  page(turnId: string, number: number): RowList<TurnRow> {
    return new RowList(this.#store, `${this.#key}-${turnId}-${number}`);
  }

  /** Keeps any CLI that still runs on the agent's conversation from editing, running a command or storing more. */
  async fence(sessionId: string): Promise<void> {
    await callStore(() => this.#store.open(sessionId));
  }
}

/** Rows under one key of the store, with one writer at a time. */
export class RowList<Row extends object> {
  readonly #store: ConversationStore;
  readonly #key: string;

  constructor(store: ConversationStore, key: string) {
    this.#store = store;
    this.#key = key;
  }

  async load(): Promise<Row[]> {
    const [file] = await callStore(() => this.#store.load(this.#key));
    return (file?.rows ?? []).flatMap(({ version, rows }) => {
      if (version === FORMAT_VERSION) return rows as Row[];
      throw new ActiveCliError('unsupported', describeWrongVersion(`The store's ${this.#key}`, version));
    });
  }

  async open(): Promise<Append<Row>> {
    const writer = await callStore(() => this.#store.open(this.#key));
    return async (rows) => {
      const batch: JsonObject = { version: FORMAT_VERSION, rows };
      if (await callStore(() => writer.append({ name: '', rows: [batch] }))) return;
      throw new ActiveCliError('session_busy', 'Another worker has taken over the conversation.');
    };
  }
}

function callStore<T>(call: () => Promise<T>): Promise<T> {
  let timer: NodeJS.Timeout;
  return new Promise<T>((resolve, reject) => {
    timer = setTimeout(reject, STORE_TIMEOUT_MS, `no answer within ${STORE_TIMEOUT_MS} ms`);
    call().then(resolve, reject);
  })
    .catch((cause: unknown) => {
      throw new ActiveCliError('store_failed', `The store failed: ${messageOf(cause)}`, { cause });
    })
    .finally(() => clearTimeout(timer));
}
