import { headOf, tailOf, widthOf } from './width.js';

// Control characters but tab and line feed, and the marks that reorder or break a line.
const UNSAFE = /(?![\t\n])[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const MAX_INDENTS = 20;

/**
 * Text that a terminal can only display. What it could act on is spelled out rather than dropped, so that a command
 * can't hide a part of itself. JSON stays the same JSON.
 */
export function makeSafe(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** The text on one line of at most `width` columns. */
export function clip(text: string, width: number): string {
  const line = text.replace(/\s+/g, ' ').trim();
  const head = headOf(line, width);
  return head === line ? line : `${headOf(head, width - 1)}…`;
}

/** The text in at most `width` columns, with its start cut off. */
export function clipStart(text: string, width: number): string {
  return tailOf(text, width) === text ? text : `…${tailOf(text, width - 1)}`;
}

/** The text with a prefix on each line. */
export function prefixLines(prefix: string, text: string): string {
  return prefix + text.replaceAll('\n', `\n${prefix}`);
}

/** A value as JSON. It is indented unless it nests so deeply that the indentation would be most of the text. */
export function formatJson(value: unknown): string {
  return JSON.stringify(value, null, nestsPast(value, MAX_INDENTS) ? 0 : 2);
}

function nestsPast(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((inner) => nestsPast(inner, depth - 1));
}

/** A whole number with its thousands apart, and the noun that it counts. */
export function formatCount(count: number, noun?: string): string {
  const digits = count.toLocaleString('en-US');
  return noun === undefined ? digits : `${digits} ${noun}${count === 1 ? '' : 's'}`;
}

/** Dollars, with more places where cents would hide the amount. */
export function formatCost(usd: number): string {
  return `$${usd.toFixed(usd < 1 ? 4 : 2)}`;
}

/** Local time, as `2026-01-02 03:04`. */
export function formatTime(time: Date): string {
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace('T', ' ');
}

/** The name of the zone of local time. */
export function localTimeZone(): string {
  const [zone] = new Intl.DateTimeFormat('en', { timeZoneName: 'shortOffset' }).formatToParts().slice(-1);
  return new Intl.DateTimeFormat().resolvedOptions().timeZone ?? zone?.value;
}

/** The rows as lines with aligned columns. Columns from `firstNumeric` on are aligned to the right. */
export function alignColumns(rows: readonly (readonly string[])[], firstNumeric: number = Infinity): string[] {
  const cells = rows.map((row) => row.map((cell) => makeSafe(clip(cell, Infinity))));
  const widths: number[] = [];
  for (const row of cells) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, widthOf(cell));
  }
  const pad = (cell: string, column: number): string => {
    const space = ' '.repeat((widths[column] ?? 0) - widthOf(cell));
    return column < firstNumeric ? cell + space : space + cell;
  };
  return cells.map((row) => row.map(pad).join('  ').trimEnd());
}
