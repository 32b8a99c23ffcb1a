import { InvalidArgumentError } from 'commander';
import { UsageError } from '../../exit.js';
import { formatTime } from '../../terminal/text.js';

/** A day as `YYYY-MM-DD`, or an exact time. */
export type Limit = string | Date;

const DAY_MS = 24 * 3600 * 1000;
const QUARTER_HOUR_MS = 15 * 60 * 1000;

/** Reads the value of `--since` or `--until`. */
export function parseLimit(text: string): Limit {
  const [, year, month, date, time] = /^(\d{4})-?(\d\d)-?(\d\d)(T.+(?:Z|[+-]\d\d:\d\d))?$/.exec(text) ?? [];
  const day = `${year}-${month}-${date}`;
  const exact = new Date(day + (time ?? 'T00:00Z'));
  // A date such as the 30th of February is parsed as one in March.
  if (year === undefined || Number.isNaN(exact.getTime()) || !new Date(day).toISOString().startsWith(day)) {
    throw new InvalidArgumentError(
      'Use a day such as 2026-01-31, or a time with its offset such as 2026-01-31T09:00Z.',
    );
  }
  return time === undefined ? day : exact;
}

/** The times that the limits stand for. Both days are part of the period. */
export function periodOf(
  first: Limit | undefined,
  last: Limit | undefined,
  timeZone: string | undefined,
): { since?: Date; until?: Date } {
  const since = typeof first === 'string' ? startOfDay(Date.parse(first), timeZone) : first;
  const until = typeof last === 'string' ? startOfDay(Date.parse(last) + DAY_MS, timeZone) : last;
  if (since !== undefined && until !== undefined && since >= until)
    throw new UsageError('--since must be before --until.');
  return { since, until };
}

/** The Monday that begins a day's week. */
export function mondayOf(day: string): string {
  const time = new Date(day);
  if (Number.isNaN(time.getTime())) return day;
  return new Date(time.getTime() - ((time.getUTCDay() + 6) % 7) * DAY_MS).toISOString().slice(0, 10);
}

/** A time as `2026-01-02 03:04` in a zone, by default the local one. */
export function clockIn(timeZone: string | undefined): (time: number) => string {
  // Local time does without `Intl`, whose first use takes 20 ms.
  if (timeZone === undefined) return (time) => formatTime(new Date(time));
  const format = new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'short' });
  return (time) => format.format(time);
}

/** Found by trying each quarter hour, since clocks that change at midnight leave some days without one. */
function startOfDay(midnightUtc: number, timeZone: string | undefined): Date {
  const clock = clockIn(timeZone);
  const day = new Date(midnightUtc).toISOString().slice(0, 10);
  let time = midnightUtc - DAY_MS;
  while (time < midnightUtc + DAY_MS && clock(time) < day) time += QUARTER_HOUR_MS;
  return new Date(time);
}
