import type { Update } from '@activecli/events';
import { checkOptions, optionRules } from '@activecli/session/adapter';
import type { Journal } from '../journal/journal.js';
import { type ConversationResult, type EndRow, endRow, type PermissionRequest, type TurnRow } from '../journal/rows.js';
import { TurnLogReader } from '../journal/turn-log-reader.js';
import type { FailureWatch } from './failure-watch.js';
import { patiently, pauseAfter } from './polling.js';
import { readError } from './read-turn.js';

/** How long a caller is willing to wait. */
export interface WaitOptions {
  /** Aborting it ends the wait, which throws the signal's reason. The turn goes on. */
  readonly signal?: AbortSignal;
}

/**
 * One prompt and all that comes of it. Each method reads from the turn's start, also after the turn has ended. Each
 * throws a `StoreUnreadableError` if the store stays down.
 */
export interface ConversationTurn {
  /** Keep it to find the turn again with `Conversation.turn`, in any process. */
  readonly id: string;
  /** Resolves when the turn is `completed` or `interrupted`, and rejects with an `ActiveCliError` otherwise. */
  result(options?: WaitOptions): Promise<ConversationResult>;
  /** Every update of the turn. The last is a `turn_end`, which tells of a failure, so none is thrown. */
  updates(options?: WaitOptions): AsyncIterableIterator<Update>;
  /** Every permission request of the turn, answered ones included. It ends with the turn. */
  requests(options?: WaitOptions): AsyncIterableIterator<PermissionRequest>;
}

export function followTurn(journal: Journal, id: string, watch: FailureWatch): ConversationTurn {
  /** The log's rows as they are stored. The last is always an end, even if no worker could store one. */
  async function* rows(method: string, options: WaitOptions = {}): AsyncGenerator<TurnRow> {
    checkWaitOptions(method, options);
    const { signal } = options;
    signal?.throwIfAborted();
    const reader = new TurnLogReader(journal, id);
    for (let heardAt = performance.now(); ; ) {
      // A turn that has ended is unknown to its workflow too, so a failure counts only after one more read.
      const { failure } = watch;
      for await (const row of reader.readNew((load) => patiently(load, signal))) {
        yield row;
        if (row.type === 'end') return;
        heardAt = performance.now();
      }
      if (failure !== null) return yield endRow(id, { error: failure });
      const silenceMs = performance.now() - heardAt;
      watch.noteSilence(silenceMs);
      await pauseAfter(silenceMs, signal);
    }
  }

  return {
    id,
    async result(options) {
      let last: TurnRow | undefined;
      for await (const row of rows('result', options)) last = row;
      const end = last as EndRow;
      if ('error' in end) throw await patiently(() => readError(journal, id, end.error), options?.signal);
      return end.result;
    },
    async *updates(options) {
      let promptId: string | undefined;
      for await (const row of rows('updates', options)) {
        if (row.type === 'update' && row.update.type === 'prompt') promptId ??= row.update.id;
        // The end of a lost turn is not the session's, and so does not name the prompt.
        if (row.type === 'end') yield { ...(promptId && { promptId }), ...row.update };
        else if (row.type === 'update') yield row.update;
      }
    },
    async *requests(options) {
      for await (const row of rows('requests', options)) if (row.type === 'request') yield row.request;
    },
  };
}

/** @throws `invalid_option` */
export function checkWaitOptions(method: string, options: WaitOptions): void {
  checkOptions(method, options, { signal: optionRules.signal });
}
