import { ActiveCliError, type ConversationStore } from '@activecli/session';
import { joinFiles } from './join-files.js';
import { type PostgresPool, queriesOn } from './postgres-query.js';
import { openWriter } from './postgres-writer.js';

const FORMAT_VERSION = 1;
const UNDEFINED_TABLE = '42P01';

// One text is one transaction, and the lock keeps hosts that start together from colliding. At a stricter
// isolation level, the second would not see what the first has made. The rows are `text` because `jsonb` refuses
// \u0000, which a tool's output can hold.
const CREATE_TABLES = `
  SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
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
const READ_FORMAT = "SELECT version, current_setting('server_encoding') AS encoding FROM activecli_format";
const LOAD = 'SELECT name, rows FROM activecli_appends WHERE conversation_id = $1 ORDER BY position';

/**
 * A store in PostgreSQL, on the host's own pool, which it never ends. At first use it creates three `activecli_` tables
 * in the pool's current schema. It listens for the pool's `error`, so that a restart of the server can't end the host.
 *
 * @throws `invalid_option`
 */
export function postgresStore(pool: PostgresPool): ConversationStore {
  if (typeof pool?.query !== 'function') throw new ActiveCliError('invalid_option', 'postgresStore needs a pg Pool.');
  const query = queriesOn(pool);
  let preparing: Promise<Database> | null = null;
  const prepare = (): Promise<Database> => {
    preparing ??= prepareTables(pool).catch((error: unknown) => {
      preparing = null;
      throw error;
    });
    return preparing;
  };
  return {
    open: async (id) => openWriter(query, id, (await prepare()).isUtf8 ? JSON.stringify : toAsciiJson),
    load: async (id) => {
      await prepare();
      const appends = await query(LOAD, [id]);
      return joinFiles(appends.map(({ name, rows }) => ({ name: String(name), rows: JSON.parse(String(rows)) })));
    },
  };
}

interface Database {
  readonly isUtf8: boolean;
}

/**
 * The tables are looked for first, so that a role which may not create any can use those that exist. Nothing is tried
 * again here, so that a wrong address fails at once.
 */
async function prepareTables(pool: PostgresPool): Promise<Database> {
  const { rows } = await pool.query(READ_FORMAT).catch(async (error: { code?: string }) => {
    if (error.code !== UNDEFINED_TABLE) throw error;
    await pool.query(CREATE_TABLES);
    return pool.query(READ_FORMAT);
  });
  const { version, encoding } = rows[0] ?? {};
  if (version !== FORMAT_VERSION) {
    throw new Error(`The tables have format ${version}, and this release reads ${FORMAT_VERSION}. Upgrade ActiveCli.`);
  }
  return { isUtf8: encoding === 'UTF8' };
}

/** Every encoding of a database holds ASCII. */
function toAsciiJson(value: unknown): string {
  const toEscape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value).replace(/[\u0080-\uffff]/g, toEscape);
}
