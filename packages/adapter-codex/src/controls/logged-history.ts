import type { JsonObject, ToolCallUpdate, Update } from '@activecli/events';
import { RolloutDecoder } from '@activecli/events/codex';
import { asObject, asObjects, asString, parseObject } from '@activecli/events/wire';

/** Resolves with a thread's rollout, as one file that needs no other. */
export type RowReader = (threadId: string) => Promise<readonly JsonObject[]>;

/** By turn and then by id, the calls that were cut short. */
export type StoppedCalls = ReadonlyMap<unknown, ReadonlyMap<unknown, ToolCallUpdate>>;

/** Whether Codex's list of these turns may lack a call that was cut short, or call it declined or failed. */
export function mayHideStoppedCalls(turns: readonly JsonObject[]): boolean {
  return turns.some(
    ({ status, items }) => status === 'interrupted' || asObjects(items).some(({ exitCode }) => exitCode === 137),
  );
}

/** The calls of a rollout that were cut short, or that have no outcome, as after a crash. */
export function stoppedCallsIn(rows: readonly JsonObject[]): StoppedCalls {
  const decoder = new RolloutDecoder();
  const calls = new Map<string, { readonly turnId: unknown; readonly call: ToolCallUpdate }>();
  let turnId: unknown;
  for (const row of rows) {
    const { type, turn_id } = asObject(row.payload);
    if (type === 'task_started') turnId = turn_id;
    for (const update of decoder.decode(row)) {
      if (update.type !== 'tool_call') continue;
      const { isFromSubagent: _, ...change } = update;
      const before = calls.get(update.id);
      calls.set(update.id, { turnId: before?.turnId ?? turnId, call: { ...before?.call, ...change } });
    }
  }
  const stopped = new Map<unknown, Map<unknown, ToolCallUpdate>>();
  for (const { turnId: id, call } of calls.values()) {
    if (call.status !== 'interrupted' && call.status !== 'pending') continue;
    stopped.set(id, (stopped.get(id) ?? new Map()).set(call.id, { ...call, status: 'interrupted' }));
  }
  return stopped;
}

/** A whole conversation from its rollouts, with each subagent after the call that launched it. */
export async function updatesOfRollouts(threadId: string, readRows: RowReader): Promise<Update[]> {
  const updates: Update[] = [];
  const seen = new Set([threadId]);
  const replay = async (id: string, parentId: string | null): Promise<void> => {
    const decoder = new RolloutDecoder();
    const launches = new Set<string>();
    for (const update of (await readRows(id)).flatMap((row) => decoder.decode(row))) {
      if (update.type === 'mode' || update.type === 'usage') continue;
      const { isFromSubagent: _, ...own } = update;
      updates.push(parentId === null ? own : { ...own, parentId });
      if (update.type !== 'tool_call') continue;
      if (update.detail?.type === 'subagent') launches.add(update.id);
      const subagent = launches.has(update.id) ? asString(parseObject(update.output ?? '')?.agent_id) : null;
      if (subagent !== null && seen.size < seen.add(subagent).size) await replay(subagent, update.id);
    }
  };
  await replay(threadId, null);
  return updates;
}
