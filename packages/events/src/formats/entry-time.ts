import { asString, type JsonObject } from '../json.js';

/** An entry's `timestamp` in milliseconds since 1970, or `null`. */
export function timeOf({ timestamp }: JsonObject): number | null {
  const time = Date.parse(asString(timestamp) ?? '');
  return Number.isNaN(time) ? null : time;
}

/** The value if it is a time in milliseconds since 1970, within the years that have four digits; else `null`. */
export function asTime(value: unknown): number | null {
  return typeof value === 'number' && value >= 0 && value < Date.UTC(9999, 0) ? value : null;
}
