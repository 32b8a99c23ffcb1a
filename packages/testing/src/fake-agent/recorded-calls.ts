import type { ToolCallUpdate, ToolDetail, Update } from '@activecli/events';
import { detailOf } from '@activecli/events/wire';
import { PermissionMode } from '@activecli/session';
import { pathsOf } from '@activecli/session/adapter';
import type { Call } from './calls.js';

/** A call of a recording, as all its updates describe it. */
export interface RecordedCall extends Call {
  /** Whether it never ran, so that the recording has no result for it. */
  readonly wasDenied: boolean;
}

/** Each call of a recording, by its id. */
export function recordedCallsOf(updates: readonly Update[]): Map<string, RecordedCall> {
  const byId = new Map<string, ToolCallUpdate[]>();
  for (const update of updates) {
    if (update.type !== 'tool_call') continue;
    const earlier = byId.get(update.id) ?? [];
    byId.set(update.id, earlier);
    earlier.push(update);
  }
  return new Map([...byId].map(([id, ofCall]) => [id, callOf(id, ofCall)]));
}

/** With no mode, and in `auto`, the recording stands for the agent's own rules: it asks about what it asked about then. */
function callOf(toolUseId: string, updates: readonly ToolCallUpdate[]): RecordedCall {
  const last = <Field extends keyof ToolCallUpdate>(field: Field, among = updates): ToolCallUpdate[Field] | undefined =>
    among.findLast((update) => (update[field] ?? null) !== null)?.[field];
  const request = updates.findLastIndex(({ status }) => status === 'asking');
  const wasDenied = updates.some(({ status }) => status === 'denied') && last('status') !== 'succeeded';
  const wasAsked = request >= 0 || wasDenied || last('permission') !== undefined;
  const call = { toolUseId, toolName: last('name') ?? '', kind: last('kind') ?? 'other', input: last('input') ?? {} };
  const shown = last('detail', updates.slice(0, request + 1)) ?? last('detail') ?? detailOf({ ...call, paths: [] });
  return {
    ...call,
    paths: pathsOf(shown),
    detail: withoutOutcome(shown),
    parentId: last('parentId'),
    asksIn: wasAsked ? [null, PermissionMode.AUTO] : [],
    mayReadOutside: !wasAsked,
    wasDenied,
  };
}

function withoutOutcome(detail: ToolDetail): ToolDetail {
  if (detail.type === 'command') return { ...detail, exitCode: null };
  if (detail.type !== 'question') return detail;
  return { ...detail, questions: detail.questions.map(({ answer: _, ...question }) => question) };
}
