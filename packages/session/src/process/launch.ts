import type { ActiveCliError, ErrorCode, ProcessExit } from '../errors.js';

/** A command to start, with no shell. */
export interface Launch {
  /** The program to run: a path, or a name to look for in `PATH`. */
  readonly executable: string;
  /** The program's arguments, each passed as it is. */
  readonly args: readonly string[];
  /** Variables for the program, which override the environment that the host chose. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** The conversation's id, if the arguments fix it. */
  readonly sessionId?: string;
  /**
   * `true` starts no program and calls no spawner: the connection is the whole agent. It gets no lines, and what it
   * writes goes only to the `tap`.
   */
  readonly isInHost?: boolean;
  /** A sentence on how to install the CLI, shown when the executable is missing. */
  readonly installHint?: string;
  /**
   * Called if the process exits before it has printed a message, as on a flag that it does not know. Gives the command
   * to start in its place, which gets the same input. `null` lets the error stand.
   */
  readonly retry?: (error: ActiveCliError) => Launch | null;
  /**
   * Gives the error code of an early exit: one during the handshake, or before the process has printed a message. With
   * nothing returned, the code is `exited`.
   */
  readonly explainExit?: ((exit: ProcessExit) => ErrorCode | null | undefined) | undefined;
}
