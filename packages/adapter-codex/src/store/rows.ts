import type { JsonObject } from '@activecli/events';
import { asNumber, asObject, asStrings, parseObject } from '@activecli/events/wire';
import { type TranscriptFormat, wholeRowKey } from '@activecli/session/adapter';

type Rows = readonly JsonObject[];

/** A thread's rows are those of all its files, in order. A rewind or a fork starts a new file, with a header. */
export const CODEX_ROWS: TranscriptFormat = { keyOf, isNote, inForce: standaloneRows };

/**
 * A thread's rows as one file that needs no other. A later header takes the ordinal of the first row that it replaces.
 * Codex reads no further back than a header, so only the first row is one.
 */
export function standaloneRows(rows: Rows): JsonObject[] {
  let header: JsonObject | undefined;
  let body: JsonObject[] = [];
  let keys = new Set<string>();
  for (const row of rows) {
    const ordinal = asNumber(row.ordinal);
    if (!isHeader(row)) {
      // A store that was sent an append twice may hold it twice.
      if (ordinal !== null && keys.has(keyOf(row))) continue;
      keys.add(keyOf(row));
      // A process that ran no turn can leave notes, whose ordinals another machine has then used for a turn.
      while (ordinal !== null && isNote(body.at(-1) ?? {}) && Number(body.at(-1)?.ordinal) >= ordinal) body.pop();
      body.push(row);
      continue;
    }
    // Without ordinals, a fork's own header is followed by a copy of its source's.
    if (ordinal === null && header !== undefined) continue;
    if (ordinal !== null) body = body.filter((earlier) => Number(earlier.ordinal) < ordinal);
    keys = new Set(body.map(keyOf));
    const { history_base, ...payload } = asObject(row.payload);
    const isInherited =
      header !== undefined && history_base === undefined && payload.id !== asObject(header.payload).id;
    if (!isInherited) header = { ...row, payload, ...(ordinal !== null && { ordinal: 0 }) };
  }
  return header === undefined ? body : [header, ...body];
}

/** The threads that these rows name as subagents. */
export function subagentsIn(rows: Rows): string[] {
  return rows.flatMap(({ type, payload }) => {
    if (type !== 'event_msg') return [];
    const call = asObject(asObject(payload).item ?? payload);
    return asStrings(call.receiver_thread_ids ?? [call.agent_thread_id ?? call.new_thread_id]);
  });
}

/** Codex too passes over a line that a crash left unfinished. */
export function rowsIn(bytes: Buffer): JsonObject[] {
  const rows: JsonObject[] = [];
  for (let start = 0, end = bytes.indexOf(0x0a); end !== -1; start = end + 1, end = bytes.indexOf(0x0a, start)) {
    const row = parseObject(bytes.toString('utf8', start, end));
    if (row !== null) rows.push(row);
  }
  return rows;
}

export function bytesOf(rows: Rows): Buffer {
  return Buffer.concat(rows.map((row) => Buffer.from(`${JSON.stringify(row)}\n`)));
}

function isHeader({ type }: JsonObject): boolean {
  return type === 'session_meta';
}

function keyOf(row: JsonObject): string {
  const payload = asObject(row.payload);
  if (isHeader(row)) return `header ${payload.id} ${payload.timestamp}`;
  return row.ordinal === undefined ? wholeRowKey(row) : `${row.ordinal} ${row.timestamp} ${row.type} ${payload.type}`;
}

/** Codex writes these each time that it opens a thread. */
function isNote({ payload }: JsonObject): boolean {
  return asObject(payload).type === 'thread_settings_applied';
}
