import { asObject, asObjects, asString, type JsonObject } from '../../json.js';
import type { Decoder } from '../../updates/decoder.js';
import type { PlanEntry, Update } from '../../updates/update.js';
import { addUsage, NO_USAGE, type Usage } from '../../usage.js';
import { readItem, readStartedCall } from './items.js';
import { toAppServerError, toAppServerItem } from './logged-items.js';
import { readTokenCounts } from './token-counts.js';
import { readTurnError } from './turn-error.js';

/** Whether an entry is from `codex exec --json`. */
export function isExecEntry({ type }: JsonObject): boolean {
  return (
    typeof type === 'string' &&
    /^(thread\.started|turn\.(started|completed|failed)|item\.(started|updated|completed))$/.test(type)
  );
}

/** Decodes the output of `codex exec --json`, which holds no prompts. */
export class ExecDecoder implements Decoder {
  /** By thread, its running total at the last report. */
  readonly #totals = new Map<unknown, Usage>();
  #threadId: string | null = null;
  /** Item ids start again in each process. */
  #processes = 0;
  #entries = 0;

  decode(entry: JsonObject): readonly Update[] {
    const id = `${this.#threadId}:${++this.#entries}`;
    switch (entry.type) {
      case 'thread.started':
        this.#threadId = asString(entry.thread_id);
        this.#processes++;
        return [];
      case 'item.started':
      case 'item.updated':
      case 'item.completed':
        return this.#readItem(toAppServerItem(asObject(entry.item)), entry.type === 'item.completed');
      case 'turn.completed': {
        const total = readTokenCounts(entry.usage);
        const usage = addUsage(total, this.#totals.get(this.#threadId) ?? NO_USAGE, -1);
        this.#totals.set(this.#threadId, total);
        return [{ type: 'turn_end', id, status: 'completed', usage }];
      }
      case 'turn.failed':
        return [
          { type: 'turn_end', id, status: 'failed', error: readTurnError(toAppServerError(asObject(entry.error))) },
        ];
      case 'error':
        return [{ type: 'notice', id, kind: 'error', text: asString(entry.message) ?? '' }];
      default:
        return [];
    }
  }

  #readItem(item: JsonObject, isCompleted: boolean): Update[] {
    const id = `${this.#threadId}:${this.#processes}:${asString(item.id)}`;
    if (item.type === 'todoList') return [{ type: 'plan', id, entries: asObjects(item.items).map(readTodo) }];
    // Such an item does not end the turn, and is often a mere warning.
    if (item.type === 'error') return [{ type: 'notice', id, kind: 'warning', text: asString(item.message) ?? '' }];
    const update = isCompleted ? readItem({ ...item, id }) : readStartedCall({ ...item, id });
    return update === null ? [] : [update];
  }
}

function readTodo({ text, completed }: JsonObject): PlanEntry {
  return { text: asString(text) ?? '', status: completed === true ? 'completed' : 'pending' };
}
