/** A record that opencode stores, as JSON text. */
export interface StoredRecord {
  readonly json: string;
  /** Whether the text is a whole object. */
  readonly isSound: boolean;
}

/** A line of the log that opencode's records are read as, with the id of the record that it is about. */
export interface Line {
  readonly id: string;
  readonly text: string;
}

const CHUNK_LENGTH = 256 * 1024;

/** The entry for a conversation. */
export function conversationLine(id: string, info: StoredRecord): Line {
  return { id, text: info.isSound ? `{"info":${oneLine(info)}}\n` : damagedLine(info) };
}

/** The entry for a message and its parts. A damaged record gets a line of its own, which is reported and costs no other. */
export function messageLine(id: string, info: StoredRecord, parts: readonly StoredRecord[]): Line {
  if (!info.isSound) return { id, text: damagedLine(info) };
  const sound = parts.filter(({ isSound }) => isSound).map(oneLine);
  const damaged = parts.filter(({ isSound }) => !isSound).map(damagedLine);
  return { id, text: `{"info":${oneLine(info)},"parts":[${sound.join(',')}]}\n${damaged.join('')}` };
}

/** The bytes of the lines. */
export function* chunksOfLines(lines: Iterable<Line>): Iterable<Uint8Array> {
  let pending = '';
  for (const { text } of lines) {
    pending += text;
    if (pending.length < CHUNK_LENGTH) continue;
    yield Buffer.from(pending);
    pending = '';
  }
  yield Buffer.from(pending);
}

/** In JSON a line break can only be white space. */
function oneLine({ json }: StoredRecord): string {
  return json.replaceAll('\n', ' ');
}

/** Its quotes are taken out, so that it reads as one entry that is broken, whatever the damage. */
function damagedLine({ json }: StoredRecord): string {
  return `{"damaged":${json.slice(0, 200).replace(/["{}[\]\s\0]/g, ' ')}!}\n`;
}
