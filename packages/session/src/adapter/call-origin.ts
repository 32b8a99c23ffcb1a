/** Where a call or request comes from, as far as the connection can tell. */
export interface CallOrigin {
  /** Whether the work belongs to a background task from an earlier turn, not to the prompt in flight. */
  readonly background?: boolean;
  /** With `background`: the prompt that began its work. If that is unknown, the tightest mode of any live work holds. */
  readonly promptId?: string | null;
  /** With `background`: whether the call comes from a task, and so is no sign that a turn is alive. */
  readonly inTask?: boolean;
}

/** Where a call comes from, and how to judge it. */
export interface JudgeOptions extends CallOrigin {
  /** Leaves the meaning of the mode to the CLI. */
  readonly gateOnly?: boolean;
  /** Leaves a read outside the workspace to the CLI, which asks about it. A secrets file still asks. */
  readonly cliConfinesReads?: boolean;
  /** The paths that a command or a search would read, beyond its own `paths`. The host's `read` rules hold for them. */
  readonly reads?: readonly string[] | undefined;
  /** The folder in which a command starts, where that may not be the workspace. */
  readonly cwd?: string | undefined;
  /** The call only reads, and its paths are checked already, so the gate and the mode take it for a harmless read. */
  readonly isPlainRead?: boolean;
  /** With `ask`: a rule of the user's wants a person to answer, so no standing approval or policy may. */
  readonly needsPerson?: boolean;
  /** With `ask`: the CLI rules out a standing approval, though a policy may answer. */
  readonly isOneOff?: boolean;
}
