import type { ApiFailure } from '../api-failure.js';
import { asString, type JsonObject } from '../json.js';
import type { ToolKind } from '../tool-call.js';
import type { Usage } from '../usage.js';
import type { ToolDetail } from './tool-detail.js';

/**
 * One change to a conversation, in the same words for every agent. It is plain JSON, and can be sent or stored.
 * Later releases may add types, kinds and fields, so pass over those that you don't know.
 */
export type Update =
  | PromptUpdate
  | TextUpdate
  | ToolCallUpdate
  | PlanUpdate
  | TaskUpdate
  | UsageUpdate
  | ModeUpdate
  | NoticeUpdate
  | TurnEndUpdate;

/** What all updates but `mode` have. */
interface UpdateBase {
  /** Names what is added or changed. Nothing else in the conversation has this id. */
  readonly id: string;
  /** The tool call that launched the subagent that this comes from. Absent or `null` in the main conversation. */
  readonly parentId?: string | null;
  /** Set in place of `parentId` where a log holds a subagent's entries, and not the call that launched it. */
  readonly isFromSubagent?: boolean;
  /** When it happened, in milliseconds since 1970, if that is known. */
  readonly time?: number;
}

/** What a person sent. */
export interface PromptUpdate extends UpdateBase {
  /** Marks a prompt. */
  readonly type: 'prompt';
  /** The whole text. */
  readonly text: string;
  /** How many images came with it, if any. */
  readonly imageCount?: number;
  /** Whether it joined a running turn, rather than starting one. */
  readonly isSteered?: boolean;
}

/** More of a block of the reply, or of the model's thinking. */
export interface TextUpdate extends UpdateBase {
  /** Whether the block is part of the reply (`text`) or of the model's `thinking`. */
  readonly type: 'text' | 'thinking';
  /** The characters to append. No character is sent twice. */
  readonly text: string;
  /** Whether the block is whole after this. */
  readonly isDone?: boolean;
  /** Whether the agent abandoned or withdrew the block, so that all of it must be removed. */
  readonly isErased?: boolean;
}

/**
 * How far a tool call has come. `pending` lasts from first sight until the call is known to ask or to run.
 * `denied` means that it was kept from running. `interrupted` means that it was cut short, and may have run in part.
 */
export type ToolStatus = 'pending' | 'asking' | 'running' | 'succeeded' | 'failed' | 'denied' | 'interrupted';

/** Whether a call with this status is over. */
export function hasEnded(status: ToolStatus): status is Exclude<ToolStatus, 'pending' | 'asking' | 'running'> {
  return status !== 'pending' && status !== 'asking' && status !== 'running';
}

/** A new tool call, or a change to one. The first has `name` and `kind`. An absent field keeps its value. */
export interface ToolCallUpdate extends UpdateBase {
  /** Marks a tool call. */
  readonly type: 'tool_call';
  /** The tool, by the agent's own name for it. One of the host's has the host's name. */
  readonly name?: string;
  /** What the tool does. */
  readonly kind?: ToolKind;
  /** How far the call has come. */
  readonly status?: ToolStatus;
  /** More of the input's JSON text, while the model is still writing it. */
  readonly inputDelta?: string;
  /** The whole input. */
  readonly input?: JsonObject;
  /** More output, while the tool runs. */
  readonly outputDelta?: string;
  /** The whole output, as the model was given it. */
  readonly output?: string;
  /** What to show a person. */
  readonly detail?: ToolDetail;
  /** How the call's permission was settled: by an answer to a request, or by a rule that refused it unasked. */
  readonly permission?: 'approved' | 'denied' | 'cancelled' | 'blocked';
  /** Whether the agent abandoned the call before it ran, so that it must be removed. */
  readonly isErased?: boolean;
}

/** A step of a to-do list. */
export interface PlanEntry {
  /** What is to be done. */
  readonly text: string;
  /** How far the step has come. */
  readonly status: 'pending' | 'in_progress' | 'completed';
}

/** Reads a step from its unchecked text and status. A status that is not known counts as `pending`. */
export function planEntryOf(text: unknown, status: unknown): PlanEntry {
  const isBegun = status === 'in_progress' || status === 'completed';
  return { text: asString(text) ?? '', status: isBegun ? status : 'pending' };
}

/** The agent's to-do list. */
export interface PlanUpdate extends UpdateBase {
  /** Marks a to-do list. */
  readonly type: 'plan';
  /** The whole list, which replaces the earlier one with this id. */
  readonly entries: readonly PlanEntry[];
}

/** Work that goes on beside the conversation, and may outlive its turn. An absent field keeps its value. */
export interface TaskUpdate extends UpdateBase {
  /** Marks a background task. */
  readonly type: 'task';
  /** A task that has ended can run again. */
  readonly status?: 'running' | 'completed' | 'failed' | 'stopped';
  /** What sort of work it is. */
  readonly kind?: 'subagent' | 'command' | 'workflow' | 'other';
  /** What the task is for. */
  readonly description?: string;
  /** The tool call that started it. */
  readonly toolCallId?: string;
  /** What it is doing or, once it has ended, what came of it. */
  readonly summary?: string;
}

/** The start or the end of one model call, or a new measure of the context. It makes no item. */
export interface UsageUpdate extends UpdateBase {
  /** Marks a report on a model call or on the context. */
  readonly type: 'usage';
  /** An agent that doesn't report starts gives only `finished`. Absent when the update is of no one call. */
  readonly status?: 'started' | 'finished';
  /** The model that was called. */
  readonly model?: string;
  /** The tokens of this call. They come once, with `finished`, so they can be added up. */
  readonly usage?: Usage;
  /** The part of `cacheCreationTokens` that is cached for an hour, which costs more. */
  readonly cacheCreation1hTokens?: number;
  /** The part of `outputTokens` that was reasoning. */
  readonly reasoningTokens?: number;
  /** The web searches that the model's provider ran, and bills apart. */
  readonly webSearches?: number;
  /** Whether the call was made in a fast mode, which has prices of its own. */
  readonly isFast?: boolean;
  /** Any other tier that has prices of its own, in the provider's word, such as `flex`. */
  readonly serviceTier?: string;
  /** Why the model stopped, in its API's own word. */
  readonly stopReason?: string;
  /** How full the model's context is. */
  readonly context?: {
    /** How many tokens of the model's context are in use. */
    readonly usedTokens: number;
    /** How many tokens the model's context can hold. */
    readonly maxTokens: number;
  };
}

/** The permission mode from here on. It makes no item. */
export interface ModeUpdate {
  /** Marks a report of the permission mode. */
  readonly type: 'mode';
  /** The agent's permission mode; `null` if that is none of the five. */
  readonly mode: 'plan' | 'ask_before_edit' | 'auto_edit' | 'auto' | 'bypass' | null;
  /** When it changed, in milliseconds since 1970, if that is known. */
  readonly time?: number;
}

/** Something that the agent's program says, as opposed to its model. */
export interface NoticeUpdate extends UpdateBase {
  /** Marks a notice from the agent's program. */
  readonly type: 'notice';
  /**
   * - `compaction`: earlier messages were replaced by a summary.
   * - `clear`: the conversation was cleared, so the model has none of what came before.
   * - `retry`: a model call failed, and is tried again.
   * - `rate_limit`: a limit is near or reached.
   * - `rewind`: the prompt `promptId` and all after it are removed. It makes no item.
   * - `context`: text that was generated for the model in the user's role. Most UIs hide it.
   * - `info`, `warning`, `error`: anything else.
   */
  readonly kind: 'compaction' | 'clear' | 'retry' | 'rate_limit' | 'rewind' | 'context' | 'info' | 'warning' | 'error';
  /** The notice, in words for a person. */
  readonly text: string;
  /** The failure of the model API that the notice is about. */
  readonly apiFailure?: ApiFailure;
  /** With `retry`: when the next try is, in milliseconds since 1970, if the agent says. */
  readonly retryAt?: number;
  /** With `rewind`: the first prompt that is removed. */
  readonly promptId?: string;
}

/** Why a turn failed. */
export interface TurnError {
  /** Live, the `code` of the `ActiveCliError`. In a log, `turn_failed`. */
  readonly code: string;
  /** What went wrong, in words for a person. */
  readonly message: string;
  /** With `turn_failed`: the reason that the agent gave. */
  readonly reason?: 'max_turns' | 'max_budget' | 'api_error' | 'error';
  /** The failure of the model API, if that was the cause. */
  readonly apiFailure?: ApiFailure;
}

/** The end of a turn. Whatever is unfinished was cut short, unless it belongs to a running task. */
export interface TurnEndUpdate extends UpdateBase {
  /** Marks the end of a turn. */
  readonly type: 'turn_end';
  /** The prompt that began the turn. Absent if the agent began the turn by itself, or a log does not say. */
  readonly promptId?: string;
  /** How the turn ended. */
  readonly status: 'completed' | 'interrupted' | 'failed';
  /** With `failed`: why. */
  readonly error?: TurnError;
  /** The tokens of the whole turn, where the agent reports them. They include those of its `usage` updates. */
  readonly usage?: Usage;
  /** What this turn cost in US dollars, by the host's `price` or else as the agent reports it. */
  readonly costUsd?: number;
}
