/** What to rewind. With neither `files` nor `conversation`, both are rewound; `true` for one alone selects that one. */
export interface RewindOptions {
  /** Whether to restore the files. `true` alone leaves the conversation as it is. */
  readonly files?: boolean;
  /** Whether to cut the conversation. `true` alone leaves the files as they are. */
  readonly conversation?: boolean;
  /** Changes nothing, and only reports what would happen. */
  readonly dryRun?: boolean;
  /** Restores a file even if somebody changed it after the agent's last edit. */
  readonly overwrite?: boolean;
  /** Ends the prompts and the steered text that wait, as `interrupted`. Otherwise they run after the rewind. */
  readonly dropQueued?: boolean;
}

/** {@link RewindOptions} with its defaults filled in, as an adapter gets it. */
export type RewindRequest = Required<Omit<RewindOptions, 'dropQueued'>>;

/** What a rewind did to the files, or in a dry run would do. */
export interface RewindResult {
  /** The absolute paths of the files that were restored or deleted. */
  readonly files: readonly string[];
  /** The changes that were left in place, each with the reason. */
  readonly notRestored: readonly UnrestoredChange[];
}

/** A change that a rewind leaves in place. */
export interface UnrestoredChange {
  /**
   * Why the change stays. A `command` or a `subagent` made it, somebody changed the file later (`edited_since`), or the
   * agent keeps no earlier copy of the file (`untracked`).
   */
  readonly reason: 'command' | 'subagent' | 'edited_since' | 'untracked';
  /** The changed file; `null` if it is not known, as for what a command did. */
  readonly path: string | null;
  /** A sentence that tells the user what was left in place. */
  readonly description: string;
}
