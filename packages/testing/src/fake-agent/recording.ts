import type { TurnEndUpdate, Update } from '@activecli/events';

/** Updates up to the end of a turn, or up to the next prompt if none comes. */
export interface Passage {
  readonly updates: Update[];
  end?: TurnEndUpdate;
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
