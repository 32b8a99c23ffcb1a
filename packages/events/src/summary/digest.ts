import type { Tier } from '../tier.js';
import type { CallTokens, Usage } from '../usage.js';

/**
 * What one log says that totals need, with none of its text. Digests are made apart, so that each can be cached, and
 * then joined, which is where repeats are found. Ids are hashed, and times are milliseconds since 1970.
 */
export interface Digest {
  /** The id of each entry that has one. */
  readonly entryIds: Float64Array;
  readonly entriesWithoutId: number;
  /** Whether the log has entries, but none of a known format. */
  readonly isUnknown: boolean;
  /** The earliest and latest times: infinite if there is none. */
  readonly startedAt: number;
  readonly endedAt: number;
  readonly permissionModes: readonly string[];
  readonly failedTurnIds: readonly number[];
  readonly sessions: readonly LoggedSession[];
  readonly calls: PackedCalls;
  /** The tool calls and their outcomes, in rows of `TOOL_ROW_WIDTH` numbers. */
  readonly toolCalls: Float64Array;
  readonly toolNames: readonly string[];
  readonly costStates: readonly CostState[];
  readonly streamSteps: readonly StreamStep[];
}

/** A conversation, as one log knows it. */
export interface LoggedSession {
  id: string;
  readonly agent: string;
  /** Whether the log is a file that the CLI stores, or its captured output. */
  readonly kind: 'stored' | 'output';
  /** The time of its first entry, or infinity. Of two conversations that hold one call, the later one has the copy. */
  openedAt: number;
  project: string | null;
  /** The repository's main folder, where the log names it. */
  mainFolder: string | null;
  /** What the repository's worktrees share, such as the address of its remote, as a hashed id. */
  repositoryId: number;
  /** Whether the log shows that calls were made which it does not count. */
  isLowerBound: boolean;
}

/** What many calls have in common. */
export interface CallLabel {
  readonly session: LoggedSession;
  readonly model: string;
  readonly subagentId: string | null;
  readonly tier: Tier;
  readonly isAggregate: boolean;
}

/** A model call, of which a log may hold several copies. */
export interface LoggedCall {
  /** The same in every copy. */
  readonly id: number;
  readonly label: CallLabel;
  readonly time: number | null;
  readonly tokens: CallTokens;
  /** Whether its counts are known to be whole. A call with no tokens never is, and only marks a gap. */
  readonly isFinal: boolean;
  /** What the agent says that it cost, in US dollars. */
  readonly costUsd?: number | null;
}

/** Model calls as `CallRows` packs them. */
export interface PackedCalls {
  readonly rows: Float64Array;
  readonly labels: readonly CallLabel[];
}

/** The running cost that newer versions of Claude Code write into a transcript as they exit. */
export interface CostState {
  readonly sessionId: string;
  readonly costUsd: number;
  readonly tokens: number;
  /** A fork inherits the running cost, and this with it. */
  readonly origin: number | string;
}

/** What an entry of Claude Code's stream says about spending. */
export type StreamStep = { readonly id: number; readonly session: LoggedSession; readonly time: number | null } & (
  | { readonly type: 'activity'; readonly model: string | null; readonly isFromSubagent: boolean }
  | { readonly type: 'message'; readonly model: string; readonly tokens: CallTokens; readonly tier: Tier }
  | ResultStep
);

/** The end of a turn in Claude Code's stream. */
export interface ResultStep {
  readonly type: 'result';
  /** The running totals. */
  readonly byModel: ReadonlyMap<string, Usage>;
  readonly costUsd: number | null;
  /** The tokens of this turn, without its subagents'. */
  readonly turn: CallTokens | null;
  readonly tier: Tier;
  /** The tokens that were in the totals before this turn, where the CLI says. */
  readonly tokensBefore: number | null;
}
