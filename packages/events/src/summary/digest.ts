import type { ToolResult } from '../events/tool-result.js';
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
  /** Three numbers for each tool call: its id, its index in `toolNames`, and its time or NaN. */
  readonly toolCalls: Float64Array;
  readonly toolNames: readonly string[];
  readonly toolOutcomes: readonly ToolOutcome[];
  readonly costStates: readonly CostState[];
  readonly streamSteps: readonly StreamStep[];
}

/** A conversation, as one log knows it. */
export interface LoggedSession {
  readonly id: string;
  readonly agent: string;
  /** Whether the log is a file that the CLI stores, or its captured output. */
  readonly kind: 'stored' | 'output';
  /** The time of its first entry, or infinity. Of two conversations that hold one call, the later one has the copy. */
  openedAt: number;
  project: string | null;
  /** Whether the log shows that calls were made which it does not count. */
  isLowerBound: boolean;
}

/** What many calls have in common. */
export interface CallLabel {
  readonly session: LoggedSession;
  readonly model: string;
  readonly subagentId: string | null;
  readonly isFast: boolean;
  readonly isAggregate: boolean;
}

/** A model call, of which a log may hold several copies. */
export interface LoggedCall {
  /** The same in every copy. */
  readonly id: number;
  readonly label: CallLabel;
  readonly time: number | null;
  readonly tokens: CallTokens;
  /** Whether the output count is known to be the last. */
  readonly isFinal: boolean;
}

/** Model calls as a `CallTable` packs them. */
export interface PackedCalls {
  readonly rows: Float64Array;
  readonly labels: readonly CallLabel[];
}

/** How a tool call ended, when it did not succeed. */
export interface ToolOutcome {
  readonly id: number;
  readonly status: Exclude<ToolResult['status'], 'succeeded'>;
  readonly time: number | null;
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
  | { readonly type: 'message'; readonly model: string; readonly tokens: CallTokens }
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
  /** The tokens that were in the totals before this turn, where the CLI says. */
  readonly tokensBefore: number | null;
}
