import { isObject } from '@activecli/events/wire';

/**
 * A copy in which half a character, as at the end of a text that was cut, is U+FFFD. Codex drops a line that has one, and
 * never answers it.
 */
export function wellFormed<Value>(value: Value): Value {
  if (typeof value === 'string') return value.replace(/\p{Cs}/gu, '\ufffd') as Value;
  if (Array.isArray(value)) return value.map(wellFormed) as Value;
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map((entry) => wellFormed(entry))) as Value;
}
