import { asStrings, type JsonObject } from '../../json.js';
import type { Update } from '../../updates/update.js';
import type { Origin, Source } from './source.js';
import type { ToolCalls } from './tool-calls.js';

interface Block {
  readonly type: 'text' | 'thinking' | 'tool_call';
  readonly id: string;
  readonly origin: Origin;
}

/** Erases the replies that a later entry takes back, as when the CLI asks again or falls back after a refusal. */
export class Withdrawals {
  /** The blocks of each `assistant` entry of this turn, by its `uuid`. */
  readonly #given = new Map<string, Block[]>();

  /** Keeps the updates of an `assistant` entry. */
  note({ id, agent: { origin } }: Source, updates: readonly Update[]): void {
    const blocks: Block[] = [];
    for (const update of updates) {
      const { type } = update;
      if (type === 'tool_call' && update.name !== undefined) blocks.push({ type, id: update.id, origin });
      else if ((type === 'text' || type === 'thinking') && update.isDone) blocks.push({ type, id: update.id, origin });
    }
    this.#given.set(id, blocks);
  }

  /** Takes any entry, before its own updates. */
  apply(entry: JsonObject, toolCalls: ToolCalls, out: Update[]): void {
    const named =
      entry.supersedes ?? entry.supersedesUuids ?? entry.retracted_message_uuids ?? entry.retractedMessageUuids;
    if (named === undefined) return;
    for (const uuid of asStrings(named)) {
      for (const { type, id, origin } of this.#given.get(uuid) ?? []) {
        if (type === 'tool_call') toolCalls.withdraw(id, out);
        else out.push({ type, id, ...origin, text: '', isErased: true });
      }
      this.#given.delete(uuid);
    }
  }

  endTurn(): void {
    this.#given.clear();
  }
}
