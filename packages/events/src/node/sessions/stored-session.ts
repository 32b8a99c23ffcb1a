import type { StoringAgent } from '../log-folders.js';

/** A conversation that an agent has stored. A field is `null` if the start and the end of its log do not give it. */
export interface StoredSession {
  /** What `resume` takes. */
  readonly id: string;
  /** The agent that stored it. */
  readonly agent: StoringAgent;
  /** The conversation's log, as `readLogFile` takes it. In opencode's database, that is the file, `#` and the id. */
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

/** How a conversation began. Times are milliseconds since 1970. */
export interface SessionStart extends Pick<StoredSession, 'cwd' | 'firstPrompt'> {
  readonly startedAt: number | null;
}

/** How a conversation stands now. */
export interface SessionEnd extends Pick<StoredSession, 'title'> {
  readonly lastMessageAt: number | null;
}

/** A conversation as its files' names and first entries give it. The rest costs more, and is read only if wanted. */
export interface FoundSession extends Pick<StoredSession, 'id' | 'path' | 'subagentFiles'> {
  /** When it was last written, where its file holds others too. */
  readonly updatedAt?: number | null;
  /** Whether it is a subagent whose parent was not found. */
  readonly isSubagent?: boolean;
  readStart(): Promise<SessionStart> | SessionStart;
  readEnd(): Promise<SessionEnd> | SessionEnd;
}
