import { asObject, asString, type JsonObject } from '../../json.js';
import type { ToolCall, ToolKind } from '../../tool-call.js';

const TOOLS_BY_KIND: readonly (readonly [ToolKind, readonly string[]])[] = [
  ['edit', ['Write', 'Edit', 'MultiEdit', 'NotebookEdit']],
  ['read', ['Read']],
  ['search', ['Glob', 'Grep', 'ToolSearch']],
  ['fetch', ['WebFetch', 'WebSearch']],
  ['think', ['Agent', 'Task', 'AskUserQuestion', 'StructuredOutput']],
  ['think', ['TodoWrite', 'TaskCreate', 'TaskGet', 'TaskList', 'TaskUpdate']],
  ['switch_mode', ['EnterPlanMode', 'ExitPlanMode']],
  // The model API runs these itself.
  ['fetch', ['web_search', 'web_fetch']],
  ['think', ['advisor']],
];

const KINDS: ReadonlyMap<string, ToolKind> = new Map(
  TOOLS_BY_KIND.flatMap(([kind, names]) => names.map((name) => [name, kind])),
);

/** Reads one of Claude Code's tool calls from its unchecked id, name and input. */
export function readToolCall(id: unknown, name: unknown, input: unknown): ToolCall {
  const toolName = asString(name) ?? '';
  const fields = asObject(input);
  return {
    toolUseId: asString(id),
    toolName,
    input: fields,
    kind: kindOf(toolName, fields),
    paths: [fields.file_path, fields.notebook_path, fields.path, toolName === 'Glob' && rootOf(fields.pattern)].filter(
      isPath,
    ),
  };
}

/** Whether a block of a reply is a call to a tool, the CLI's or the model API's own. */
export function isToolUse({ type }: JsonObject): boolean {
  return type === 'tool_use' || type === 'server_tool_use' || type === 'mcp_tool_use';
}

/** Whether a tool launches a subagent. Older versions call it `Task`. */
export function isSubagentTool(toolName: unknown): boolean {
  return toolName === 'Agent' || toolName === 'Task';
}

/** The folder that an absolute glob lists, whatever the call's `path` is. */
function rootOf(pattern: unknown): string | undefined {
  return /^([a-z]:)?[/\\]([^*?[{]*[/\\])?/i.exec(asString(pattern) ?? '')?.[0];
}

function isPath(value: unknown): value is string {
  return typeof value === 'string' && value !== '';
}

function kindOf(toolName: string, input: JsonObject): ToolKind {
  if (toolName.startsWith('mcp__')) return 'other';
  // An isolated subagent gets a git worktree, or a remote machine where no gate sees it, so it is more than thinking.
  if (isSubagentTool(toolName) && input.isolation) return 'execute';
  // A built-in tool that is not listed may do anything, so it counts as running a command.
  return KINDS.get(toolName) ?? 'execute';
}
