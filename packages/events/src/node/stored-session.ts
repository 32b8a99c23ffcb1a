/** A conversation that an agent has stored. A field is `null` if the start and the end of its log do not give it. */
export interface StoredSession {
  /** What `resume` takes. */
  readonly id: string;
  /** The agent that stored it. */
  readonly agent: 'claude' | 'codex' | 'gemini';
  /** The conversation's log. */
  readonly path: string;
  /** The directory in which the conversation began, as the agent recorded it. */
  readonly cwd: string | null;
  /** The name that a person gave it last, or else the one that the agent made up. */
  readonly title: string | null;
  /** The first thing that a person wrote. */
  readonly firstPrompt: string | null;
  /** The time of its first entry. */
  readonly startedAt: Date | null;
  /** The time of its last message. Opening or renaming a conversation does not change it. */
  readonly lastMessageAt: Date | null;
  /** When the log was last written. */
  readonly updatedAt: Date;
  /** The logs of the conversation's subagents, and any log that continues it. With `path`, they hold all of it. */
  readonly subagentFiles: readonly string[];
}

/** A conversation as its files' names and first entries give it. The rest costs more, and is read only if wanted. */
export interface FoundSession extends Pick<StoredSession, 'id' | 'path' | 'subagentFiles'> {
  readStart(): Promise<Pick<StoredSession, 'cwd' | 'firstPrompt' | 'startedAt'>>;
  readEnd(): Promise<Pick<StoredSession, 'title' | 'lastMessageAt'>>;
}

/** The date of a time in milliseconds. */
export function dateOf(time: number | null): Date | null {
  return time === null ? null : new Date(time);
}
