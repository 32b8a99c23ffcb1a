import type { TurnEndUpdate, Update } from '@activecli/events';
import { isObject } from '@activecli/events/wire';
import { invalidOption } from '@activecli/session/adapter';

/** Updates up to the end of a turn, or up to the next prompt if none comes. */
export interface Passage {
  readonly updates: Update[];
  end?: TurnEndUpdate;
}

/** The string fields that each type of update must have. A type that is not here is of a later release. */
const FIELDS: Readonly<Record<Update['type'], readonly string[]>> = {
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

/** The entries that are updates of a known type. @throws `invalid_option`, naming an entry that is no update. */
export function checkRecording(entries: readonly unknown[]): Update[] {
  const updates = entries.filter((entry, index): entry is Update => {
    const wrong = (problem: string): Error => invalidOption(`Update ${index + 1} of fakeAgent ${problem}`);
    if (!isObject(entry) || typeof entry.type !== 'string') throw wrong('must be an object with a type.');
    if ('raw' in entry) throw wrong('is an event. Give the events to readUpdates, or record with onUpdate.');
    if (!Object.hasOwn(FIELDS, entry.type)) return false;
    const missing = FIELDS[entry.type as Update['type']].find((field) => typeof entry[field] !== 'string');
    if (missing !== undefined) throw wrong(`is a ${entry.type} with no ${missing}.`);
    return true;
  });
  if (updates.length > 0 || entries.length === 0) return updates;
  throw invalidOption("What fakeAgent was given holds no update. Read an agent's own log with readUpdates.");
}

/** The updates, with one folder in place of another wherever a path begins with it. */
export function movedTo(folder: string, recordedIn: string, updates: readonly Update[]): Update[] {
  const escaped = recordedIn.replace(/(?<=.)[\\/]+$/, '').replace(/[^\w/]/g, '\\$&');
  const old = new RegExp(`(?<![\\w.-])${escaped}(?![\\w-]|\\.\\w)`, 'g');
  const move = (_: string, value: unknown): unknown =>
    typeof value === 'string' ? value.replace(old, () => folder) : value;
  return updates.map((update) => JSON.parse(JSON.stringify(update), move));
}

/**
 * The passages of each prompt: its own turn, and then what the agent did by itself. Where a recording has no prompts,
 * as an agent's printed output has none, each of its turns is for one.
 */
export function turnsOf(updates: readonly Update[]): Passage[][] {
  const turns: Passage[][] = [];
  let [passages, passage]: [Passage[], Passage | null] = [[], null];
  for (const update of updates.filter(isPlayed)) {
    if (beginsTurn(update)) {
      // What comes ahead of the first prompt, and is no turn, belongs to that prompt.
      const isAhead = turns.length === 0 && passages[0]?.end === undefined;
      if (turns.length === 0 && !isAhead) turns.push(passages);
      if (!isAhead) [passages, passage] = [[], null];
      turns.push(passages);
    }
    if (passage === null) {
      passage = { updates: [] };
      passages.push(passage);
    }
    if (update.type === 'turn_end') [passage.end, passage] = [update, null];
    else if (update.type !== 'prompt') passage.updates.push(update);
  }
  return turns.length > 0 ? turns : passages.map((each) => [each]);
}

function beginsTurn(update: Update): boolean {
  return update.type === 'prompt' && !update.isSteered && !update.parentId && !update.isFromSubagent;
}

/** Modes and rewinds are the host's to choose again, and a subagent's turns end none of the conversation's. */
function isPlayed(update: Update): boolean {
  if (update.type === 'mode' || (update.type === 'notice' && update.kind === 'rewind')) return false;
  return update.type !== 'turn_end' || !(update.parentId || update.isFromSubagent);
}
