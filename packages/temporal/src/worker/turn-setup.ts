import { messageOf } from '@activecli/events/wire';
import { ActiveCliError, type Adapter, type SpawnOptionsInit } from '@activecli/session';

/** The turn that a worker is about to run. */
export interface TurnContext {
  /** The id of the `Conversation`, and of its workflow. */
  readonly conversationId: string;
  /** The id of the turn. It is the same if the turn moves to another worker before its prompt is sent. */
  readonly turnId: string;
  /** The mode that the client chose for this turn, with underscores, or `null`. */
  readonly permissionMode: string | null;
  /** Whether no turn has been completed yet. After that, `history` is not used, and need not be loaded. */
  readonly isNew: boolean;
  /** Aborts if the turn is interrupted or lost, so that slow preparation can end. */
  readonly signal: AbortSignal;
}

/** How to run one turn: an adapter, and the options of a `Command` but for those that name the conversation. */
export interface TurnSetup extends Omit<SpawnOptionsInit, 'store' | 'sessionId' | 'resume' | 'fork' | 'budget'> {
  /** The agent. Its adapter must support a store. */
  readonly adapter: Adapter;
  /**
   * A limit in US dollars on all the conversation's turns, on whichever workers they run. It takes the place of `budget`,
   * which is `unsupported`, since a `Budget` knows only what its own process has spent.
   */
  readonly conversationBudgetUsd?: number;
  /** Called once the CLI has ended, before the client is told the outcome. Not called if the turn is lost. */
  readonly afterTurn?: () => unknown;
}

export type SetUp = (context: TurnContext) => TurnSetup | Promise<TurnSetup>;

/** Calls a function of the host's. An `ActiveCliError` keeps its code, and anything else is `callback_failed`. */
export async function callHost<T>(name: string, callback: () => T | Promise<T>): Promise<T> {
  try {
    return await callback();
  } catch (cause) {
    if (cause instanceof ActiveCliError) throw cause;
    throw new ActiveCliError('callback_failed', `The worker's ${name} threw: ${messageOf(cause)}`, { cause });
  }
}
