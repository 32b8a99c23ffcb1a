import type { Usage } from '../usage.js';

/** One call of a model, as a log records it. What the log does not name is `unknown`, or `null` where that is allowed. */
export interface ModelCall {
  /** When the reply was written. */
  readonly time: Date | null;
  /**
   * Whose log it is: `claude`, `codex`, `gemini`, `opencode`, `copilot`, or `acp` for events that were saved from an ACP
   * agent. Live, it is the first word of the adapter's name, in lower case.
   */
  readonly agent: string;
  /** The model, as the log spells it. */
  readonly model: string;
  /** The conversation that made the call. */
  readonly sessionId: string;
  /** The directory in which that conversation began. */
  readonly project: string | null;
  /** The main folder of the repository, where the logs show that `project` is a worktree or another folder of it. */
  readonly repository?: string;
  /** The id of the subagent that made the call, or `null` in the main conversation. */
  readonly subagentId: string | null;
  /** The call's tokens. */
  readonly usage: Usage;
  /** The part of `cacheCreationTokens` that is cached for an hour, which costs more. */
  readonly cacheCreation1hTokens: number;
  /** The part of `outputTokens` that was reasoning, or 0 where the log does not say. */
  readonly reasoningTokens: number;
  /** The web searches that the model's provider ran, and bills apart. */
  readonly webSearches: number;
  /** Whether the call was made in the fast mode of Claude Code or Codex, which has prices of its own. */
  readonly isFast: boolean;
  /** Any other tier that has prices of its own, in the provider's word, such as `flex`. */
  readonly serviceTier?: string;
  /** Whether this sums several calls, as captured output does. Its size then says nothing of a long context. */
  readonly isAggregate: boolean;
}

/** Stands for a model, session, subagent or day that the log does not name. */
export const UNKNOWN = 'unknown';
