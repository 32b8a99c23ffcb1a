import type { ToolStatus } from '../updates/update.js';

/** The ways in which a tool call may not succeed. A row has the place in this list, or else {@link NONE}. */
export const OUTCOMES: readonly ToolStatus[] = ['failed', 'denied', 'interrupted'];

/** Stands in a row for a name or an outcome that its entry does not give. */
export const NONE: number = -1;

/** A row is a call's id, its name's index, its outcome, its time or NaN, and its conversation's index. */
export const TOOL_ROW_WIDTH: number = 5;

/** What an entry says of a tool call: its name, how it ended, or both. */
export interface LoggedToolCall {
  readonly id: number;
  readonly name?: string;
  readonly status?: ToolStatus;
  readonly time: number | null;
}
