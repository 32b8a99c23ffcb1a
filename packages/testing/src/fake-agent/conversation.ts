import type { Update } from '@activecli/events';

/** A row of a conversation, in memory and in a store: an update, or the mark that a turn of the script has begun. */
export type Row = { readonly update: Update } | { readonly turn: number };

/** What a fake agent remembers of one conversation, over any number of processes. */
export class Conversation {
  readonly id: string;
  readonly rows: Row[];
  /** The recorded calls that were not played, with all that would have come of them. */
  readonly dropped = new Set<string>();

  constructor(id: string, rows: readonly Row[] = []) {
    this.id = id;
    this.rows = [...rows];
  }

  /** How many turns of the script have begun. A rewind does not change that. */
  get turnsBegun(): number {
    return this.rows.findLast((row) => 'turn' in row)?.turn ?? 0;
  }

  /** The updates of the present branch. */
  get history(): Update[] {
    const updates: Update[] = [];
    for (const row of this.rows) {
      if (!('update' in row)) continue;
      const { update } = row;
      if (update.type !== 'notice' || update.kind !== 'rewind') updates.push(update);
      else updates.length = updates.findIndex((each) => each.type === 'prompt' && each.id === update.promptId);
    }
    return structuredClone(updates);
  }
}
