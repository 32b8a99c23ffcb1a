import { setTimeout } from 'node:timers/promises';

/** The part of a `Pool` from `pg` that the store uses. */
export interface PostgresPool {
  /** Runs one SQL text, with `values` in place of `$1`, `$2` and so on. */
  query(
    text: string,
    values?: unknown[],
  ): Promise<{
    /** The rows of the result, each keyed by column name. */
    readonly rows: readonly Record<string, unknown>[];
  }>;
  /** `error` says that an idle connection was dropped. With no listener, it would end the host. */
  on?(event: 'error', listener: (error: Error) => void): unknown;
}

/** Runs one statement, and gives its rows. It may run more than once, so a repeat must do no harm. */
export type Query = (text: string, values: unknown[]) => Promise<readonly Record<string, unknown>[]>;

/** How long a statement is tried again, from its first failure. */
const PATIENCE_MS = 10_000;
const LONGEST_PAUSE_MS = 250;
/** A conflict between transactions, a server that stops or starts, and a connection that is lost or can't be made. */
const PASSING_CODES = /^(40001|40P01|57P0[1235]|0800[0-6]|ECONNREFUSED|ECONNRESET|EPIPE|ENOENT|ETIMEDOUT)$/;

const watchedPools = new WeakSet<PostgresPool>();

/** Statements on the pool that outlast a restart of the server, and the conflicts of a strict isolation level. */
export function queriesOn(pool: PostgresPool): Query {
  // The pool has discarded the connection already, and no statement was on it.
  if (!watchedPools.has(pool)) pool.on?.('error', () => {});
  watchedPools.add(pool);
  return async (text, values) => {
    let giveUpAt: number | undefined;
    for (let attempt = 1; ; attempt++) {
      try {
        return (await pool.query(text, values)).rows;
      } catch (cause) {
        const { code = '', message = '' } = Object(cause) as Partial<NodeJS.ErrnoException>;
        // `pg` gives no code when the server closes a connection without a word.
        if (!PASSING_CODES.test(code) && message !== 'Connection terminated unexpectedly') throw cause;
        giveUpAt ??= performance.now() + PATIENCE_MS;
        if (performance.now() > giveUpAt) {
          throw new Error(`PostgreSQL kept failing for ${PATIENCE_MS} ms: ${message || code}`, { cause });
        }
        await setTimeout(Math.random() * Math.min(2 ** attempt, LONGEST_PAUSE_MS));
      }
    }
  };
}
