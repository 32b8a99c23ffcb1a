import { asObject, asObjects, asString, asStrings, type JsonObject } from '../../json.js';
import { compactionNotice } from '../../updates/notices.js';
import type { NoticeUpdate, PromptUpdate, TextUpdate, ToolCallUpdate, ToolStatus } from '../../updates/update.js';
import { textOfParts } from './logged-items.js';
import { readCodexCall } from './tool-calls.js';

/** The errors with which an MCP call fails when it was not approved. */
const MCP_REFUSAL = /^user (rejected|cancelled) MCP tool call/;

/** All that a finished item of the app server says, as one update; `null` for an item that shows nothing. */
export function readItem(item: JsonObject): PromptUpdate | TextUpdate | NoticeUpdate | ToolCallUpdate | null {
  const id = asString(item.id) ?? '';
  switch (item.type) {
    case 'userMessage':
      return readPrompt(item);
    case 'agentMessage':
    case 'plan':
      return { type: 'text', id, text: asString(item.text) ?? '', isDone: true };
    case 'reasoning': {
      const text = asStrings(item.summary).join('\n\n') || asStrings(item.content).join('\n\n');
      return { type: 'thinking', id, text, isDone: true };
    }
    case 'contextCompaction':
      return compactionNotice(id);
    case 'hookPrompt':
      return { type: 'notice', id, kind: 'context', text: textOfParts(asObjects(item.fragments), '\n') };
    default: {
      const call = readStartedCall(item);
      return call && { ...call, status: statusOf(item), output: outputOf(item) };
    }
  }
}

/**
 * The item of a call that its turn did not wait for. A command that Codex kills has the exit code -1 or, if the signal
 * is noticed first, 137. One that is stopped along with Codex has 143. One whose request is withdrawn is called
 * declined.
 */
export function asCutShort(item: JsonObject): JsonObject {
  const isKilled = [137, 143].includes(Number(item.exitCode ?? 137));
  const hasNoExit = item.status === 'failed' && item.type === 'commandExecution' && isKilled;
  return hasNoExit || item.status === 'declined' ? { ...item, status: 'interrupted', exitCode: null } : item;
}

/** The first update of the tool call that an item stands for, or `null` if it is none. */
export function readStartedCall(item: JsonObject): ToolCallUpdate | null {
  const call = readCodexCall(item);
  if (call === null) return null;
  const { toolUseId, toolName: name, kind, input, detail } = call;
  return { type: 'tool_call', id: toolUseId ?? '', name, kind, input, detail, status: 'pending' };
}

function readPrompt({ id, clientId, content }: JsonObject): PromptUpdate {
  const imageCount = asObjects(content).filter(({ type }) => type === 'image' || type === 'localImage').length;
  return {
    type: 'prompt',
    id: asString(clientId) ?? asString(id) ?? '',
    // `CodexAdapter` puts a word joiner into a mention that Codex must not act on.
    text: textOfParts(asObjects(content), '\n').replace(/(?<=[$@])\u2060/g, ''),
    ...(imageCount > 0 && { imageCount }),
  };
}

function statusOf({ type, status, exitCode, aggregatedOutput, error }: JsonObject): ToolStatus {
  if (status === 'declined' || MCP_REFUSAL.test(asString(asObject(error).message) ?? '')) return 'denied';
  if (status === 'interrupted' || status === 'inProgress' || exitCode === -1) return 'interrupted';
  // A command that is killed in its first moments is reported as failed, with neither an exit code nor output.
  if (status === 'failed' && type === 'commandExecution' && (exitCode ?? aggregatedOutput ?? null) === null)
    return 'interrupted';
  return status === 'failed' ? 'failed' : 'succeeded';
}

function outputOf({ aggregatedOutput, error, result, contentItems }: JsonObject): string {
  const parts = asObjects(contentItems ?? asObject(result).content);
  return asString(aggregatedOutput) ?? asString(asObject(error).message) ?? textOfParts(parts, '\n');
}
