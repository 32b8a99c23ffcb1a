import { ApiFailureTracker } from '../../events/claude/api-failure.js';
import { ResultEvent } from '../../events/result-event.js';
import { asNumber, asString, asStrings, type JsonObject, withoutBlanks } from '../../json.js';
import type { TurnEndUpdate, TurnError, Update } from '../../updates/update.js';
import { isHostsCompaction } from './prompts.js';
import type { Source } from './source.js';

/** How a turn would have ended if nothing more came. `unfinished` waits for the model or for a tool. */
type Standing = 'unfinished' | 'completed' | 'interrupted' | TurnError;

const FAILURES: Readonly<Record<NonNullable<TurnError['reason']>, string>> = {
  max_turns: 'The turn reached its limit of model calls.',
  max_budget: 'The turn reached its budget.',
  api_error: 'The model API failed.',
  error: 'The turn failed.',
};

/** Says how each turn ended. A stream has a result for that; in a transcript, the turn's last entry tells. */
export class Turns {
  readonly failures = new ApiFailureTracker();
  /** The prompt that began the open turn, if one did. */
  promptId: string | null = null;
  #firstId: string | null = null;
  #standing: Standing = 'unfinished';
  #time: number | undefined;
  #totalCostUsd = 0;

  /** Whether a turn has begun and not ended. */
  get isOpen(): boolean {
    return this.#firstId !== null;
  }

  /** Whether the open turn waits for neither the model nor a tool. */
  get isSettled(): boolean {
    return this.isOpen && this.#standing !== 'unfinished';
  }

  /** Notes an entry of the main conversation, which opens a turn if none is open. */
  advance({ id, stamp }: Source, standing: Standing): void {
    this.#firstId ??= id;
    this.#standing = standing;
    this.#time = stamp.time ?? this.#time;
  }

  /** Ends the open turn by its last entry, unless it is unfinished and may still be running. */
  endByLastEntry(mayStillRun: boolean, out: Update[]): void {
    const standing = this.#standing;
    if (this.#firstId === null || (mayStillRun && standing === 'unfinished')) return;
    const known = withoutBlanks({ promptId: this.promptId, time: this.#time });
    const end = { type: 'turn_end', id: `${this.#firstId}:end`, ...known } as const;
    if (typeof standing === 'object') out.push({ ...end, status: 'failed', error: standing });
    else out.push({ ...end, status: standing === 'completed' ? standing : 'interrupted' });
    this.#firstId = this.promptId = null;
  }

  /** Ends the turn by its `result` entry. */
  endByResult({ entry, id }: Source): TurnEndUpdate {
    const named = asStrings(entry.user_message_uuids)[0] ?? asString(entry.user_message_uuid);
    const promptId = isHostsCompaction({ uuid: named }) ? null : (named ?? this.promptId);
    const result = new ResultEvent(entry);
    const { endReason: reason, usage } = result;
    const apiFailure = this.failures.take(result.apiFailure);
    const spent = this.#costSinceLast(entry);
    const costUsd = result.turnCostUsd ?? (result.guessedCostUsd === null ? spent : null);
    const known = withoutBlanks({ promptId, time: result.timestamp?.getTime(), usage, costUsd });
    const end = { type: 'turn_end', id: `${named ?? this.#firstId ?? id}:end`, ...known } as const;
    // The CLI calls a compaction that was interrupted a success.
    const isCut = this.isOpen && this.#standing === 'interrupted';
    this.#firstId = this.promptId = null;
    if (reason === 'completed' || reason === 'interrupted') return { ...end, status: isCut ? 'interrupted' : reason };
    const message = [...result.errors, result.text].filter(Boolean).join('; ') || FAILURES[reason];
    const error = { code: 'turn_failed', message, reason, ...withoutBlanks({ apiFailure }) };
    return { ...end, status: 'failed', error };
  }

  /** Older versions report only a running total, which starts again with a new process. */
  #costSinceLast(result: JsonObject): number | null {
    const [before, total] = [this.#totalCostUsd, asNumber(result.total_cost_usd)];
    this.#totalCostUsd = total ?? before;
    return total !== null && total >= before ? total - before : total;
  }
}
