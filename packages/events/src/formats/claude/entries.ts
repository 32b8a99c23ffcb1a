import { asObject, isObject, type JsonObject } from '../../json.js';

const OWN_TYPES: readonly unknown[] = [
  'stream_event',
  'control_request',
  'rate_limit_event',
  'command_lifecycle',
  'conversation_reset',
  'summary',
  'file-history-snapshot',
  'queue-operation',
  'permission-mode',
  'last-prompt',
  'custom-title',
  'ai-title',
  'agent-name',
  'cost-state',
  'pr-link',
];

/** Whether an entry is one that only Claude Code writes. */
export function isClaudeEntry(entry: JsonObject): boolean {
  const { type } = entry;
  if (type === 'user' || type === 'assistant') return isObject(entry.message);
  // Copilot CLI's result has a `usage` too, and an `exitCode`.
  if (type === 'system' || type === 'result')
    return ['subtype', 'total_cost_usd', 'usage', 'uuid'].some((field) => field in entry) && !('exitCode' in entry);
  return OWN_TYPES.includes(type) || 'parentUuid' in entry;
}

/** The subagent's entry that a `progress` entry wraps, as it would stand in the subagent's own file. */
export function wrappedEntryOf(entry: JsonObject): JsonObject | null {
  const { message: wrapped, agentId } = asObject(entry.data);
  if (entry.type !== 'progress' || !isObject(wrapped) || !isObject(wrapped.message)) return null;
  const { sessionId, timestamp, parentToolUseID } = entry;
  return { sessionId, timestamp, agentId, isSidechain: true, parent_tool_use_id: parentToolUseID, ...wrapped };
}
