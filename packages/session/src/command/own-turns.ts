import type { PromptUpdate, TurnEndUpdate, Update } from '@activecli/events';
import type { TurnState } from '../queue/turn-state.js';
import { withoutJoiners } from '../turns/inert-text.js';

const TAIL_LENGTH = 100;

/** A turn of this `Command` whose prompt went to the agent. */
export interface OwnTurn {
  readonly promptId: string;
  /** The last characters of the prompt's text, which may be long. What is stored may have a quoted history in front. */
  readonly tail: string;
  /** `null` while it runs. */
  readonly end: TurnEndUpdate | null;
}

export function ownTurnOf({ prompt, end }: TurnState): OwnTurn {
  // A slice alone would keep the whole text in memory.
  return { promptId: prompt.id, tail: structuredClone(comparable(prompt.text).slice(-TAIL_LENGTH)), end };
}

/**
 * Adds to a stored conversation what agents don't store of their turns: the prompt's id, and the end with its cost.
 * @param mayMatchText - Whether the agent makes up ids that mean nothing to it, so that a prompt is known by its text.
 */
export function withOwnTurns(stored: readonly Update[], own: readonly OwnTurn[], mayMatchText: boolean): Update[] {
  const places = new Map(own.map(({ promptId }, index) => [promptId, index]));
  let limit = own.length;
  const find = ({ id, text }: PromptUpdate): OwnTurn | undefined => {
    const index = places.get(id) ?? (mayMatchText ? findByText(own, limit, comparable(text)) : -1);
    if (index >= 0) limit = index;
    return own[index];
  };
  // The search goes from the end, since the conversation may have begun before this `Command` did.
  const turns = splitIntoTurns(stored).reverse();
  return turns
    .map((turn) => {
      const [first, ...rest] = turn;
      const known = first !== undefined && beginsTurn(first) ? find(first) : undefined;
      return known === undefined ? turn : [{ ...first, id: known.promptId } as Update, ...endedBy(rest, known.end)];
    })
    .reverse()
    .flat();
}

/** Puts a turn as it was seen live in the place of what is stored of it, which lags and lacks open requests. */
export function withLiveTurn(stored: readonly Update[], promptId: string, live: readonly Update[]): Update[] {
  const turns = splitIntoTurns(stored);
  const index = turns.findIndex(([first]) => first?.type === 'prompt' && first.id === promptId);
  if (index === -1) return [...stored, ...live];
  // A subagent in the background is no part of the live turn.
  const shown = new Set(live.map(parentOf));
  const background = turns[index]?.filter((update) => !shown.has(parentOf(update))) ?? [];
  return turns.with(index, [...live, ...background]).flat();
}

function splitIntoTurns(updates: readonly Update[]): Update[][] {
  const turns: Update[][] = [[]];
  for (const update of updates) {
    if (beginsTurn(update)) turns.push([]);
    turns.at(-1)?.push(update);
  }
  return turns;
}

function beginsTurn(update: Update): update is PromptUpdate {
  return update.type === 'prompt' && !update.isSteered && !update.parentId;
}

/** What follows a turn's first end is a turn that the agent began by itself. */
function endedBy(updates: readonly Update[], end: TurnEndUpdate | null): readonly Update[] {
  if (end === null) return updates;
  const index = updates.findIndex((update) => update.type === 'turn_end' && !update.parentId);
  return index === -1 ? [...updates, end] : updates.with(index, { ...updates[index], ...end });
}

function parentOf(update: Update): string | null {
  return update.type === 'mode' ? null : (update.parentId ?? null);
}

/** The last of the turns before `limit` that may have sent a stored text. */
function findByText(own: readonly OwnTurn[], limit: number, text: string): number {
  const fits = ({ tail }: OwnTurn): boolean =>
    text === tail || text.endsWith(tail.length < TAIL_LENGTH ? `\n${tail}` : tail);
  let index = limit - 1;
  while (index >= 0 && !fits(own[index] as OwnTurn)) index--;
  return index;
}

/** Without the space and the invisible marks that sending may add or remove. */
function comparable(text: string): string {
  return withoutJoiners(text).trim();
}
