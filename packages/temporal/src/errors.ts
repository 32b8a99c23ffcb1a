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

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
