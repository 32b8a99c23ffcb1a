import type { ApiFailure, ResultEvent } from '@activecli/events';
import { messageOf } from '@activecli/events/wire';

/** What went wrong, for a program to branch on. Later releases may add codes. */
export type ErrorCode =
  | 'invalid_option'
  | 'spawn_failed'
  | 'exited'
  | 'turn_failed'
  | 'turn_lost'
  | 'timeout'
  | 'mode_unavailable'
  | 'mode_violated'
  | 'session_not_found'
  | 'session_busy'
  | 'store_failed'
  | 'request_failed'
  | 'line_too_long'
  | 'unsupported'
  | 'mcp_unavailable'
  | 'events_missed'
  | 'protocol_error'
  | 'callback_failed';

/** How a CLI process ended. Code and signal are both `null` if it never started. */
export interface ProcessExit {
  /** The process's exit code; `null` if a signal ended it, or if it never started. */
  readonly exitCode: number | null;
  /** The signal that ended the process, such as `SIGKILL`; `null` if none did. */
  readonly signal: string | null;
  /** The end of what the process wrote to stderr. */
  readonly stderr: string;
}

/** What an {@link ActiveCliError} may carry beside its code and message. */
export interface ErrorDetails extends Partial<ProcessExit> {
  /** The error or the reply that led to this error. */
  readonly cause?: unknown;
  /** The CLI's own report of the turn that failed. */
  readonly result?: ResultEvent;
  /** The release of the CLI, if it is refused as too old. */
  readonly version?: string;
}

/** Every error that ActiveCli throws or reports. */
export class ActiveCliError extends Error {
  /** The name of the error's class, `ActiveCliError`. */
  override readonly name: string = 'ActiveCliError';
  /** What went wrong, as a word that a program can switch on. Later releases may add codes. */
  readonly code: ErrorCode;
  /** With `exited`: the process's exit code, if it had one. */
  readonly exitCode: number | null;
  /** With `exited`: the signal that ended the process, if one did. */
  readonly signal: string | null;
  /** With `exited`: the end of the process's stderr. */
  readonly stderr: string;
  /** With `turn_failed`: the CLI's own report. */
  readonly result: ResultEvent | null;
  /** With `turn_failed`: how the model's API failed, if that was the cause. */
  readonly apiFailure: ApiFailure | null;
  /** With `unsupported`: the release of the CLI, if it is refused as too old. */
  readonly version: string | null;

  constructor(code: ErrorCode, message: string, details: ErrorDetails = {}) {
    super(message, { cause: details.cause });
    this.code = code;
    this.exitCode = details.exitCode ?? null;
    this.signal = details.signal ?? null;
    this.stderr = details.stderr ?? '';
    this.result = details.result ?? null;
    this.apiFailure = details.result?.apiFailure ?? null;
    this.version = details.version ?? null;
  }

  /** The error's fields with its message, which `JSON.stringify` would otherwise leave out. */
  toJSON(): Record<string, unknown> {
    return { ...(this as object), message: this.message };
  }
}

/** An error with the code `invalid_option`. */
export function invalidOption(message: string): ActiveCliError {
  return new ActiveCliError('invalid_option', message);
}

/** @param task - Such as "compact a conversation". */
export function unsupported(agent: string, task: string): ActiveCliError {
  return new ActiveCliError('unsupported', `${agent} can't ${task}.`);
}

/** Wraps what a host's own function threw. */
export function callbackFailed(callback: string, cause: unknown): ActiveCliError {
  return new ActiveCliError('callback_failed', `The host's ${callback} threw: ${messageOf(cause)}`, { cause });
}

/** Passes our own errors through, and wraps whatever else an adapter threw. */
export function asActiveCliError(thrown: unknown): ActiveCliError {
  if (thrown instanceof ActiveCliError) return thrown;
  const message = `The adapter failed: ${messageOf(thrown)}. Use the tap option to see what the CLI sent.`;
  return new ActiveCliError('protocol_error', message, { cause: thrown });
}
