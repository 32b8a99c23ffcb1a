// What workers write to the store for clients, and for each other. These shapes are a stored format.
import type { ApiFailure, JsonObject, ToolCall, ToolDetail, TurnEndUpdate, Update } from '@activecli/events';
import type { ProcessExit, TurnResult } from '@activecli/session';
import type { Failure } from '../messages.js';

/** A tool call that waits for a decision. It is plain JSON. */
export interface PermissionRequest extends ToolCall {
  /** Names this request. */
  readonly id: string;
  /** The turn that asks. */
  readonly turnId: string;
  /** What to show the person who decides: a diff, a command, a question, a plan and so on. */
  readonly detail: ToolDetail;
  /** Set if a rule of the worker's or of the agent's user wants a person to answer. A client that answers by itself should then deny. */
  readonly needsPerson?: true;
}

/** How a turn ended, when it did not fail: a `TurnResult` without the CLI's own report. It is plain JSON. */
export type ConversationResult = Omit<TurnResult, 'result'>;

/** The fields of an `ActiveCliError` that are plain JSON. */
export type StoredError = Failure & Partial<ProcessExit> & { readonly apiFailure?: ApiFailure | null };

export type Outcome = { readonly result: ConversationResult } | { readonly error: StoredError };

export type EndRow = { readonly type: 'end'; readonly update: TurnEndUpdate } & Outcome;

/** A row of one turn's log. */
export type TurnRow =
  /** Stored before the prompt is sent. An attempt that finds it must not send the prompt. */
  | { readonly type: 'sending'; readonly sessionId: string | null }
  | { readonly type: 'update'; readonly update: Update }
  | { readonly type: 'request'; readonly request: PermissionRequest }
  /** Stored before the CLI gets the answer. `approvedInput` is absent if the request was denied or withdrawn. */
  | {
      readonly type: 'closed';
      readonly requestId: string;
      /** The answer that counted, or `null` if the request was withdrawn. */
      readonly answerId?: string | null;
      readonly approvedInput?: JsonObject;
    }
  /** The last row of a page that another follows. */
  | { readonly type: 'next_page' }
  | EndRow;

/** The agent's own conversation, which the next turn resumes. */
export interface AgentSession {
  readonly id: string;
  /** Whether a turn was completed in it, so that a fresh start would lose something. */
  readonly hasHistory: boolean;
}

/** A row of a conversation's index. */
export type IndexRow =
  | { readonly type: 'turn'; readonly turnId: string }
  | ({ readonly type: 'session' } & AgentSession)
  /** What a model call cost, in a turn that had a budget. */
  | { readonly type: 'charge'; readonly usd: number };

/** @param update - The session's own `turn_end`, if the turn got that far. */
export function endRow(turnId: string, outcome: Outcome, update: TurnEndUpdate | null = null): EndRow {
  const status = 'error' in outcome ? 'failed' : outcome.result.status;
  const error = 'error' in outcome ? { code: outcome.error.code, message: outcome.error.message } : undefined;
  if (update?.status === status && update.error?.code === error?.code) return { type: 'end', update, ...outcome };
  const base = update ?? ({ type: 'turn_end', id: `${turnId}:end`, time: Date.now() } as const);
  return { type: 'end', update: { ...base, status, error }, ...outcome };
}
