import { asString, type JsonObject } from '../json.js';

/** An entry's `timestamp` in milliseconds since 1970, or `null`. */
export function timeOf({ timestamp }: JsonObject): number | null {
  const time = Date.parse(asString(timestamp) ?? '');
  return Number.isNaN(time) ? null : time;
}
