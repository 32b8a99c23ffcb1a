import type { ToolCall } from '@activecli/events';
import { ActiveCliError } from '@activecli/session';

/** A tool call of a lost turn. It may have run in whole, in part or not at all. */
export type LostCall = Omit<ToolCall, 'paths'>;

/** The error with the code `turn_lost`: the turn's worker died, was cut off or shut down. The turn is not run again. */
export class TurnLostError extends ActiveCliError {
  /** Every call whose approval could have reached the CLI, with the input as approved. */
  readonly approvedCalls: readonly LostCall[];
  /** Edits, commands and other calls that had not asked. One from the worker's last moment may be missing. */
  readonly unaskedCalls: readonly LostCall[];

  /** `ConversationTurn.result` makes it, from the log of the turn. */
  constructor(message: string, calls: Pick<TurnLostError, 'approvedCalls' | 'unaskedCalls'>) {
    super('turn_lost', message);
    this.approvedCalls = calls.approvedCalls;
    this.unaskedCalls = calls.unaskedCalls;
  }
}

/**
 * A client could not read the store for 20 seconds. Its code is `store_failed`, but it is no turn's outcome: the turn may
 * still run, or have ended. Read it again, and do not send the prompt again.
 */
export class StoreUnreadableError extends ActiveCliError {
  /** A client makes it, from the store's last failure. */
  constructor(cause: Error) {
    super(
      'store_failed',
      `This client can't read the store. The turn may be unharmed, so read it again before you send its prompt again. ${cause.message}`,
      { cause },
    );
  }
}
