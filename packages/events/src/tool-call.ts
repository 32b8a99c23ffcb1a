import type { JsonObject } from './json.js';

/** What a tool does, in the ten words of the Agent Client Protocol. */
export type ToolKind =
  'read' | 'edit' | 'delete' | 'move' | 'search' | 'execute' | 'think' | 'fetch' | 'switch_mode' | 'other';

/** Every {@link ToolKind}. */
export const TOOL_KINDS: readonly ToolKind[] = [
  'read',
  'edit',
  'delete',
  'move',
  'search',
  'execute',
  'think',
  'fetch',
  'switch_mode',
  'other',
];

/** One use of a tool. A `PermissionRequestEvent` has this shape too. */
export interface ToolCall {
  /** Pairs the call with its `ToolResult`. */
  readonly toolUseId: string | null;
  /** The tool, by the agent's own name for it. */
  readonly toolName: string;
  /** The arguments that the tool gets. */
  readonly input: JsonObject;
  /** What the tool does, in the same words on every adapter. */
  readonly kind: ToolKind;
  /** Every path that the call names. The paths inside a shell command are not known. */
  readonly paths: readonly string[];
}
