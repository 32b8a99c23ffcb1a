import type { ConversationWriter } from '@activecli/session';
import type { Query } from './postgres-query.js';

/** The digits at the end of a writer's token, which count its appends. */
const COUNT_DIGITS = 12;

/** With `synchronous_commit` off, a crash would undo what was confirmed. This holds for one transaction. */
const DURABLY = `CASE current_setting('synchronous_commit') WHEN 'off'
  THEN set_config('synchronous_commit', 'local', true) END`;
const OPEN = `INSERT INTO activecli_conversations VALUES ($1, $2)
  ON CONFLICT (id) DO UPDATE SET writer = $2 RETURNING ${DURABLY}`;
const HELD = 'SELECT id FROM activecli_conversations WHERE id = $1 AND writer BETWEEN $2 AND $3';
// The row's lock makes a new writer wait for this append, or this append see the new writer.
const APPEND = `WITH held AS (
    UPDATE activecli_conversations SET writer = $3 WHERE id = $1 AND writer >= $2 AND writer < $3 RETURNING id
  )
  INSERT INTO activecli_appends (conversation_id, name, rows) SELECT id, $4, $5 FROM held RETURNING ${DURABLY}`;

/**
 * Becomes a conversation's writer. Each append moves the writer's token on in the same transaction, so one that is
 * repeated because its reply was lost stores nothing twice.
 *
 * @param serialize - Gives JSON that the database can hold.
 */
export async function openWriter(
  query: Query,
  id: string,
  serialize: (rows: unknown) => string,
): Promise<ConversationWriter> {
  const prefix = crypto.randomUUID().slice(0, -COUNT_DIGITS);
  const tokenAfter = (appends: number): string => prefix + appends.toString(16).padStart(COUNT_DIGITS, '0');
  const [first, last] = [tokenAfter(0), tokenAfter(16 ** COUNT_DIGITS - 1)];
  const isHeldSince = async (token: string): Promise<boolean> => (await query(HELD, [id, token, last])).length > 0;
  let count = 0;
  await query(OPEN, [id, first]);
  return {
    async append({ name, rows }) {
      const token = tokenAfter(++count);
      const stored = await query(APPEND, [id, first, token, name, serialize(rows)]);
      return stored.length > 0 || isHeldSince(token);
    },
    isCurrent: () => isHeldSince(first),
  };
}
