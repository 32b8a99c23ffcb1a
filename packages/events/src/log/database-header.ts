const HEADER = 'SQLite format 3\0';

/** How many bytes {@link isDatabase} looks at. */
export const DATABASE_HEADER_BYTES: number = HEADER.length;

/** Whether these are the first bytes of a SQLite database. */
export function isDatabase(head: Uint8Array): boolean {
  return String.fromCharCode(...head.subarray(0, HEADER.length)) === HEADER;
}
