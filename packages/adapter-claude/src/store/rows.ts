import type { JsonObject } from '@activecli/events';
import { asString, parseObject } from '@activecli/events/wire';
import type { TranscriptFormat } from '@activecli/session/adapter';

/** The rows that the CLI keeps for its own debugging, and does not mirror. */
const UNMIRRORED = /^api-request(-shape|-blob)?$/;

/** The type of the rows as which the CLI mirrors a subagent's `.meta.json`. The last one counts. */
export const METADATA = 'agent_metadata';

/** A message has a `uuid`, and a rewind names the one that it cut. Other rows are repeated freely, and have no id. */
export const CLAUDE_ROWS: TranscriptFormat = {
  keyOf: (row) => asString(row.uuid) ?? (row.rewound === true ? `rewind ${row.cutUuid} ${row.leafUuid}` : null),
  isNote: () => false,
};

/** The rows of a file, as the CLI would have mirrored them. It too passes over a line that a crash cut short. */
export function rowsIn(text: string): JsonObject[] {
  return text.split('\n').flatMap((line) => {
    const row = parseObject(line);
    return row === null || UNMIRRORED.test(String(row.type)) ? [] : [row];
  });
}

export function linesOf(rows: readonly JsonObject[]): string {
  return rows.map((row) => (row.type === METADATA ? '' : `${JSON.stringify(row)}\n`)).join('');
}
