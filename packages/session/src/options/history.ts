import type { Update } from '@activecli/events';
import { isObject, messageOf, type OptionRule } from '@activecli/events/wire';
import { ignore } from '../deferred.js';
import { ActiveCliError, invalidOption } from '../errors.js';

/** The updates of an earlier conversation: a list, or what `history()` or `readUpdates` returns. */
export type HistorySource = Iterable<Update> | AsyncIterable<Update>;

export const HISTORY_RULE: OptionRule = [
  'the updates of a conversation, as history() or readUpdates gives them',
  (value) => typeof value === 'object' && value !== null && (Symbol.iterator in value || Symbol.asyncIterator in value),
];

/** By an update's type, the fields that must be strings. */
const TEXT_FIELDS: ReadonlyMap<unknown, readonly string[]> = new Map([
  ['prompt', ['id', 'text']],
  ['text', ['id', 'text']],
  ['thinking', ['id', 'text']],
  ['tool_call', ['id']],
]);

/** A generator can be read only once, and may be given to several conversations. */
const readings = new WeakMap<object, Promise<Update[]>>();

/** Checks what can be checked at once, and keeps later changes to a list out. @throws `invalid_option` */
export function takeHistory(source: HistorySource): HistorySource {
  // Its failure is given to whoever sends a prompt.
  if (source instanceof Promise) source.catch(ignore);
  return Array.isArray(source) ? checked([...source]) : source;
}

/** Rejects with `invalid_option` for a source that fails, and for an entry that is no update. */
export function readHistory(source: HistorySource): Promise<Update[]> {
  const reading = readings.get(source) ?? collect(source).then(checked);
  readings.set(source, reading);
  return reading;
}

async function collect(source: HistorySource): Promise<unknown[]> {
  const entries: unknown[] = [];
  try {
    for await (const entry of source) entries.push(entry);
  } catch (cause) {
    throw new ActiveCliError('invalid_option', `history could not be read: ${messageOf(cause)}`, { cause });
  }
  return entries;
}

/** A later release may add types of update, so one that is not known passes. */
function checked(entries: unknown[]): Update[] {
  for (const [index, entry] of entries.entries()) {
    if (!isObject(entry) || typeof entry.type !== 'string' || 'raw' in entry) {
      throw invalidOption(`history[${index}] is no update. Give what history() or readUpdates gives.`);
    }
    const wrong =
      TEXT_FIELDS.get(entry.type)?.find((field) => typeof entry[field] !== 'string') ??
      ['name', 'output'].find((field) => entry.type === 'tool_call' && typeof (entry[field] ?? '') !== 'string');
    if (wrong !== undefined) throw invalidOption(`history[${index}].${wrong} must be a string.`);
  }
  const updates = entries as Update[];
  if (updates.length === 0 || updates.some(({ type }) => TEXT_FIELDS.has(type) || type === 'mode')) return updates;
  throw invalidOption(`history has no prompt, reply or tool call. history[0] is of the type "${updates[0]?.type}".`);
}
