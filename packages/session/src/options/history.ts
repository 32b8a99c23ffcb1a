import type { Update } from '@activecli/events';
import type { OptionRule } from '@activecli/events/wire';
import { ignore } from '../deferred.js';
import { checkUpdates, collectEntries } from './update-list.js';

/** The updates of an earlier conversation: a list, or what `history()` or `readUpdates` returns. */
export type HistorySource = Iterable<Update> | AsyncIterable<Update>;

export const HISTORY_RULE: OptionRule = [
  'the updates of a conversation, as history() or readUpdates gives them',
  (value) => typeof value === 'object' && value !== null && (Symbol.iterator in value || Symbol.asyncIterator in value),
];

/** A generator can be read only once, and may be given to several conversations. */
const readings = new WeakMap<object, Promise<Update[]>>();

/** Checks what can be checked at once, and keeps later changes to a list out. @throws `invalid_option` */
export function takeHistory(source: HistorySource): HistorySource {
  // Its failure is given to whoever sends a prompt.
  if (source instanceof Promise) source.catch(ignore);
  return Array.isArray(source) ? checkUpdates('history', [...source]) : source;
}

/** Rejects with `invalid_option` for a source that fails, and for an entry that is no update. */
export function readHistory(source: HistorySource): Promise<Update[]> {
  const reading =
    readings.get(source) ?? collectEntries('history', source).then((entries) => checkUpdates('history', entries));
  readings.set(source, reading);
  return reading;
}
