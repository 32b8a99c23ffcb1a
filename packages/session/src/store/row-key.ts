import type { JsonObject } from '@activecli/events';
import { isObject } from '@activecli/events/wire';

/** A key for a row that has no id: all that it holds. The order of fields plays no part, since a store may change it. */
export function wholeRowKey(row: JsonObject): string {
  return JSON.stringify(row, (_, value: unknown) =>
    isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value,
  );
}
