import type { JsonObject } from '@activecli/events';
import { asNumber, asObject } from '@activecli/events/wire';

/**
 * A thread's rows as one file that needs no other. A rewind or a fork starts a new file, whose header takes the
 * ordinal of the first row that it replaces. Codex reads no further back than a header, so only the first row is one.
 */
export function standaloneRows(rows: readonly JsonObject[], threadId: string): JsonObject[] {
  let header: JsonObject | undefined;
  let body: JsonObject[] = [];
  for (const row of rows) {
    if (row.type !== 'session_meta') {
      body.push(row);
      continue;
    }
    const cut = asNumber(row.ordinal);
    if (cut !== null) body = body.filter(({ ordinal }) => Number(ordinal) < cut);
    const { history_base, ...payload } = asObject(row.payload);
    if (payload.id === threadId) header = { ...row, payload, ...(cut !== null && { ordinal: 0 }) };
  }
  return header === undefined ? body : [header, ...body];
}
