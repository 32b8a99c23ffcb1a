import { LogError } from '../../log/log-error.js';

/** A row, by its columns' names. */
export type Row = Readonly<Record<string, unknown>>;

/** A query that is ready to run. */
export interface Statement {
  all(...values: string[]): Row[];
  iterate(...values: string[]): Iterable<Row>;
}

/** The part of `node:sqlite` that is used. The types of Node 20 lack it. */
export interface Database {
  prepare(sql: string): Statement;
  exec(sql: string): void;
  close(): void;
}

interface Sqlite {
  readonly DatabaseSync: new (path: string, options: { readonly readOnly: true }) => Database;
}

const NEEDED_NODE = '22.13';
const LOCK_WAIT_MS = 5000;

/** Gives what `read` finds in a database, which is opened read-only and seen as it is at one moment. */
export function* readDatabase<Item>(path: string, read: (database: Database) => Iterable<Item>): Generator<Item> {
  const { DatabaseSync } = loadSqlite(path);
  let database: Database | undefined;
  try {
    database = new DatabaseSync(path, { readOnly: true });
    database.exec(`PRAGMA busy_timeout = ${LOCK_WAIT_MS}; BEGIN`);
    yield* read(database);
  } catch (cause) {
    if (cause instanceof LogError) throw cause;
    throw new LogError('unreadable', path, `it can't be read as opencode's database (${(cause as Error).message}).`, {
      cause,
    });
  } finally {
    database?.close();
  }
}

/** Some versions warn that the module is experimental, and the library never prints. */
function loadSqlite(path: string): Sqlite {
  const { emitWarning } = process;
  process.emitWarning = (): void => {};
  try {
    const sqlite = process.getBuiltinModule('node:sqlite') as Sqlite | undefined;
    if (sqlite !== undefined) return sqlite;
  } finally {
    process.emitWarning = emitWarning;
  }
  const problem = `this is a SQLite database, which needs Node ${NEEDED_NODE} or later. This is Node ${process.versions.node}.`;
  throw new LogError('unreadable', path, problem, { neededNode: NEEDED_NODE });
}
