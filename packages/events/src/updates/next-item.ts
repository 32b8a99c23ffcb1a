import { withoutBlanks } from '../json.js';
import type { Item, TaskItem, TextItem, ToolCallItem } from './item.js';
import {
  hasEnded,
  type TaskUpdate,
  type TextUpdate,
  type ToolCallUpdate,
  type ToolStatus,
  type Update,
} from './update.js';

/** What an update makes of its item, which may be new. `null` for an update that makes no item. */
export function nextItem(before: Item | undefined, update: Exclude<Update, { type: 'mode' }>): Item | null {
  const { id } = update;
  const parentId = before?.parentId ?? update.parentId ?? null;
  switch (update.type) {
    case 'text':
    case 'thinking':
      return nextText(before as TextItem | undefined, update, parentId);
    case 'tool_call':
      return nextToolCall(before as ToolCallItem | undefined, update, parentId);
    case 'task':
      return nextTask(before as TaskItem | undefined, update, parentId);
    case 'prompt': {
      const { type, text, imageCount = 0, isSteered = false } = update;
      return before ?? { type, id, parentId, text, imageCount, isSteered };
    }
    case 'plan':
      return { type: 'plan', id, parentId, entries: update.entries };
    case 'notice': {
      const { type, kind, text, apiFailure, retryAt } = update;
      return { type, id, parentId, kind, text, ...withoutBlanks({ apiFailure, retryAt }) };
    }
    case 'turn_end': {
      const { type, promptId, status, error, usage, costUsd } = update;
      return { ...before, type, id, parentId, status, ...withoutBlanks({ promptId, error, usage, costUsd }) };
    }
    default:
      return null;
  }
}

/** Whether more is expected of an item before its turn ends. */
export function isUnfinished(item: Item): boolean {
  if (item.type === 'tool_call') return !hasEnded(item.status);
  return (item.type === 'text' || item.type === 'thinking') && !item.isDone;
}

/** An unfinished item, once it is known that no more will come. */
export function cutShort(item: Item): Item {
  if (item.type === 'tool_call') {
    const { partialInput: _, ...call } = item;
    return { ...call, status: 'interrupted' };
  }
  return item.type === 'text' || item.type === 'thinking' ? { ...item, isDone: true } : item;
}

function nextText(before: TextItem | undefined, update: TextUpdate, parentId: string | null): TextItem | null {
  const text = (before?.text ?? '') + update.text;
  const isDone = update.isDone === true;
  if (text === '') return null;
  return update.text === '' && isDone === before?.isDone
    ? before
    : { type: update.type, id: update.id, parentId, text, isDone };
}

function nextToolCall(before: ToolCallItem | undefined, update: ToolCallUpdate, parentId: string | null): ToolCallItem {
  const status = nextStatus(before?.status ?? 'pending', update.status);
  // A request that is reported late must not take away what the result has added.
  const isLate = before !== undefined && update.status !== undefined && hasEnded(status) && !hasEnded(update.status);
  const known = isLate && before.name !== '' ? before : update;
  const output = update.output ?? before?.output ?? null;
  const isWriting = update.input === undefined && status === 'pending';
  const partialInput = isWriting ? (before?.partialInput ?? '') + (update.inputDelta ?? '') : '';
  const call: ToolCallItem = {
    type: 'tool_call',
    id: update.id,
    parentId,
    name: known.name ?? before?.name ?? '',
    kind: known.kind ?? before?.kind ?? 'other',
    status,
    input: known.input ?? before?.input ?? {},
    output: update.outputDelta === undefined ? output : (output ?? '') + update.outputDelta,
    detail: known.detail ?? before?.detail ?? { type: 'other', subject: '' },
  };
  const next = partialInput === '' ? call : { ...call, partialInput };
  return before?.status === status && isSame(before, next) ? before : next;
}

/** The session and the agent both report on a call, in either order, and each knows a part. */
function nextStatus(before: ToolStatus, given: ToolStatus = before): ToolStatus {
  if (given === 'pending') return before;
  // The agent may ask about a call that was taken to have ended with its turn.
  if (hasEnded(before) && !hasEnded(given)) return before === 'interrupted' && given === 'asking' ? given : before;
  // Some agents have one word for a refusal and a failure.
  return before === 'denied' && given === 'failed' ? before : given;
}

function nextTask(before: TaskItem | undefined, update: TaskUpdate, parentId: string | null): TaskItem {
  const task: TaskItem = {
    type: 'task',
    id: update.id,
    parentId,
    status: update.status ?? before?.status ?? 'running',
    kind: update.kind ?? before?.kind ?? 'other',
    description: update.description ?? before?.description ?? '',
    summary: update.summary ?? before?.summary ?? '',
    toolCallId: update.toolCallId ?? before?.toolCallId ?? null,
  };
  return before !== undefined && isSame(before, task) ? before : task;
}

function isSame<Fields extends object>(a: Fields, b: Fields): boolean {
  for (const key in b) if (a[key] !== b[key]) return false;
  return Object.keys(a).length === Object.keys(b).length;
}
