import type { JsonObject } from '../json.js';
import type { ToolKind } from '../tool-call.js';
import type { ToolDetail } from './tool-detail.js';
import type { NoticeUpdate, PlanUpdate, TaskUpdate, ToolStatus, TurnEndUpdate } from './update.js';

/** One thing to show of a conversation, as its updates so far describe it. It is plain JSON. */
export type Item = PromptItem | TextItem | ToolCallItem | PlanItem | TaskItem | NoticeItem | TurnEndItem;

/** What every item has. */
interface ItemBase {
  /** The `id` of the item's updates. */
  readonly id: string;
  /** The tool call that launched the item's subagent, else `null`. */
  readonly parentId: string | null;
}

/** What a person sent. */
export interface PromptItem extends ItemBase {
  /** Marks the item as a prompt. */
  readonly type: 'prompt';
  /** The whole text. */
  readonly text: string;
  /** How many images came with it. */
  readonly imageCount: number;
  /** Whether it joined a running turn, rather than starting one. */
  readonly isSteered: boolean;
}

/** A block of the reply, or of the model's thinking. */
export interface TextItem extends ItemBase {
  /** Whether the block is part of the reply (`text`) or of the model's `thinking`. */
  readonly type: 'text' | 'thinking';
  /** The text so far. */
  readonly text: string;
  /** Whether no more will come. */
  readonly isDone: boolean;
}

/** A tool call, from first sight to its result. */
export interface ToolCallItem extends ItemBase {
  /** Marks the item as a tool call. */
  readonly type: 'tool_call';
  /** The tool, by the agent's own name for it. Empty if a log holds only the result. */
  readonly name: string;
  /** What the tool does. */
  readonly kind: ToolKind;
  /** How far the call has come. */
  readonly status: ToolStatus;
  /** The call's input, which is empty until the model has written all of it. */
  readonly input: JsonObject;
  /** The input's JSON text so far, only while the model is writing it. */
  readonly partialInput?: string;
  /** The tool's output; `null` until there is any. */
  readonly output: string | null;
  /** What to show a person. */
  readonly detail: ToolDetail;
}

/** A to-do list. */
export interface PlanItem extends ItemBase, Pick<PlanUpdate, 'type' | 'entries'> {}

/** Work that goes on beside the conversation. */
export interface TaskItem
  extends ItemBase,
    Required<Pick<TaskUpdate, 'type' | 'status' | 'kind' | 'description' | 'summary'>> {
  /** The tool call that started it, if that is known. */
  readonly toolCallId: string | null;
}

/** Something that the agent's program said. */
export interface NoticeItem extends ItemBase, Pick<NoticeUpdate, 'type' | 'kind' | 'text' | 'apiFailure' | 'retryAt'> {}

/** The end of a turn. */
export interface TurnEndItem
  extends ItemBase,
    Pick<TurnEndUpdate, 'type' | 'promptId' | 'status' | 'error' | 'usage' | 'costUsd'> {}
