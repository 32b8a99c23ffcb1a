import type { Update } from '@activecli/events';
import { isObject, messageOf } from '@activecli/events/wire';
import { ActiveCliError, invalidOption } from '../errors.js';

/** The fields that each type of update must have as strings. */
const TEXT_FIELDS: Readonly<Record<Update['type'], readonly string[]>> = {
  prompt: ['id', 'text'],
  text: ['id', 'text'],
  thinking: ['id', 'text'],
  tool_call: ['id'],
  plan: ['id'],
  task: ['id'],
  usage: ['id'],
  mode: [],
  notice: ['id', 'kind', 'text'],
  turn_end: ['id', 'status'],
};

/**
 * Those of a host's entries that are updates of a known type. Any other type may be of a later release.
 *
 * @param name - What the host gave them as, such as `history`.
 * @throws `invalid_option` that names an entry which is no update.
 */
export function checkUpdates(name: string, entries: readonly unknown[]): Update[] {
  const advice = "Give what onUpdate or history() gives, or read an agent's own log with readUpdates.";
  const updates = entries.filter((entry, index): entry is Update => {
    if (!isObject(entry) || typeof entry.type !== 'string' || 'raw' in entry) {
      throw invalidOption(`${name}[${index}] is no update. ${advice}`);
    }
    if (!Object.hasOwn(TEXT_FIELDS, entry.type)) return false;
    const given =
      entry.type === 'tool_call' ? ['name', 'output'].filter((field) => (entry[field] ?? null) !== null) : [];
    const wrong = [...TEXT_FIELDS[entry.type as Update['type']], ...given].find(
      (field) => typeof entry[field] !== 'string',
    );
    if (wrong !== undefined) throw invalidOption(`${name}[${index}].${wrong} must be a string.`);
    return true;
  });
  if (updates.length > 0 || entries.length === 0) return updates;
  throw invalidOption(
    `${name}[0] is of the type "${(entries[0] as Update).type}", and no entry is an update. ${advice}`,
  );
}

/** All the entries of a host's source. Rejects with `invalid_option` if that fails. */
export async function collectEntries(
  name: string,
  source: Iterable<unknown> | AsyncIterable<unknown> | PromiseLike<Iterable<unknown>>,
): Promise<unknown[]> {
  const entries: unknown[] = [];
  try {
    for await (const entry of await source) entries.push(entry);
  } catch (cause) {
    throw new ActiveCliError('invalid_option', `${name} could not be read: ${messageOf(cause)}`, { cause });
  }
  return entries;
}
