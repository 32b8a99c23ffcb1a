import { ActiveCliError, type ConversationStore, type ConversationWriter } from '@activecli/session';
import { joinFiles } from './join-files.js';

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
}

const FORMAT_VERSION = 1;
const UNDEFINED_TABLE = '42P01';

// One text is one transaction, and the lock keeps hosts that start together from colliding. The rows are `text`
// because `jsonb` refuses \u0000, which a tool's output can hold.
const CREATE_TABLES = `
  SELECT pg_advisory_xact_lock(hashtext('activecli_format'));
  CREATE TABLE IF NOT EXISTS activecli_format (version integer PRIMARY KEY);
  CREATE TABLE IF NOT EXISTS activecli_conversations (id text PRIMARY KEY, writer uuid NOT NULL);
  CREATE TABLE IF NOT EXISTS activecli_appends (
    conversation_id text NOT NULL REFERENCES activecli_conversations ON DELETE CASCADE,
    position bigint GENERATED ALWAYS AS IDENTITY,
    name text NOT NULL,
    rows text NOT NULL,
    PRIMARY KEY (conversation_id, position)
  );
  INSERT INTO activecli_format SELECT ${FORMAT_VERSION} WHERE NOT EXISTS (SELECT FROM activecli_format)`;
const OPEN = 'INSERT INTO activecli_conversations VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET writer = $2';
const HELD = 'SELECT id FROM activecli_conversations WHERE id = $1 AND writer = $2';
// The row's lock makes a new writer wait for this append, or this append see the new writer.
const APPEND = `WITH held AS (${HELD} FOR SHARE)
  INSERT INTO activecli_appends (conversation_id, name, rows) SELECT id, $3, $4 FROM held RETURNING position`;
const LOAD = 'SELECT name, rows FROM activecli_appends WHERE conversation_id = $1 ORDER BY position';

/**
 * A store in PostgreSQL, on the host's own pool, which it never ends. At first use it creates three `activecli_` tables
 * in the pool's current schema.
 *
 * @throws `invalid_option`
 */
export function postgresStore(pool: PostgresPool): ConversationStore {
  if (typeof pool?.query !== 'function') throw new ActiveCliError('invalid_option', 'postgresStore needs a pg Pool.');
  let preparing: Promise<void> | null = null;
  const prepare = (): Promise<void> => {
    preparing ??= prepareTables(pool).catch((error: unknown) => {
      preparing = null;
      throw error;
    });
    return preparing;
  };
  return {
    open: (id) => prepare().then(() => openWriter(pool, id)),
    load: async (id) => {
      await prepare();
      const { rows: appends } = await pool.query(LOAD, [id]);
      return joinFiles(appends.map(({ name, rows }) => ({ name: String(name), rows: JSON.parse(String(rows)) })));
    },
  };
}

async function openWriter(pool: PostgresPool, id: string): Promise<ConversationWriter> {
  const writer = [id, crypto.randomUUID()];
  await pool.query(OPEN, writer);
  return {
    append: async ({ name, rows }) =>
      (await pool.query(APPEND, [...writer, name, JSON.stringify(rows)])).rows.length > 0,
    isCurrent: async () => (await pool.query(HELD, writer)).rows.length > 0,
  };
}

/** The tables are looked for first, so that a role which may not create any can use those that exist. */
async function prepareTables(pool: PostgresPool): Promise<void> {
  const readFormat = (): ReturnType<PostgresPool['query']> => pool.query('SELECT version FROM activecli_format');
  const { rows } = await readFormat().catch(async (error: { code?: string }) => {
    if (error.code !== UNDEFINED_TABLE) throw error;
    await pool.query(CREATE_TABLES);
    return readFormat();
  });
  const version = rows[0]?.version;
  if (version !== FORMAT_VERSION) {
    throw new Error(`The tables have format ${version}, and this release reads ${FORMAT_VERSION}. Upgrade ActiveCli.`);
  }
}
