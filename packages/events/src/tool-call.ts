import { asObject, asString, type JsonObject } from './json.js';

/** What a tool does, in the ten words of the Agent Client Protocol. */
export type ToolKind =
  'read' | 'edit' | 'delete' | 'move' | 'search' | 'execute' | 'think' | 'fetch' | 'switch_mode' | 'other';

/** One use of a tool. A `PermissionRequestEvent` has this shape too. */
export interface ToolCall {
  /** Pairs the call with its `ToolResult`. */
  readonly toolUseId: string | null;
  readonly toolName: string;
  readonly input: JsonObject;
  readonly kind: ToolKind;
  /** Every path that the call names. The paths inside a shell command are not known. */
  readonly paths: readonly string[];
}

const TOOLS_BY_KIND: readonly (readonly [ToolKind, readonly string[]])[] = [
  ['edit', ['Write', 'Edit', 'MultiEdit', 'NotebookEdit']],
  ['read', ['Read']],
  ['search', ['Glob', 'Grep', 'ToolSearch']],
  ['fetch', ['WebFetch', 'WebSearch']],
  ['think', ['Agent', 'Task', 'AskUserQuestion', 'StructuredOutput']],
  ['think', ['TodoWrite', 'TaskCreate', 'TaskGet', 'TaskList', 'TaskUpdate']],
  ['switch_mode', ['EnterPlanMode', 'ExitPlanMode']],
];

const PATH_FIELDS: readonly string[] = ['file_path', 'notebook_path', 'path'];

/** Reads one of Claude Code's tool calls from its unchecked id, name and input. */
export function readToolCall(id: unknown, name: unknown, input: unknown): ToolCall {
  const toolName = asString(name) ?? '';
  const fields = asObject(input);
  return {
    toolUseId: asString(id),
    toolName,
    input: fields,
    kind: kindOf(toolName, fields),
    paths: PATH_FIELDS.flatMap((field) => asString(fields[field]) || []),
  };
}

function kindOf(toolName: string, input: JsonObject): ToolKind {
  if (toolName.startsWith('mcp__')) return 'other';
  // It gets a git worktree, or a remote machine where no gate sees it, so starting it is more than thinking.
  if ((toolName === 'Agent' || toolName === 'Task') && input.isolation) return 'execute';
  // A built-in tool that is not listed may do anything, so it counts as running a command.
  return TOOLS_BY_KIND.find(([, names]) => names.includes(toolName))?.[0] ?? 'execute';
}
