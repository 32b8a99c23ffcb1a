import type { JsonObject, ToolCallUpdate, Update } from '@activecli/events';
import { RolloutDecoder } from '@activecli/events/codex';
import { asObject, asObjects, asString, parseObject } from '@activecli/events/wire';

/** Resolves with a thread's rollout, as one file that needs no other. */
export type RowReader = (threadId: string) => Promise<readonly JsonObject[]>;

/** What a rollout tells of calls that Codex's list of its turns lacks, or has wrong. */
export interface HiddenCalls {
  /** By turn and then by id, the calls that were cut short or denied. */
  readonly byTurn: ReadonlyMap<unknown, ReadonlyMap<unknown, ToolCallUpdate>>;
  /** By its id, the place of each item in the rollout. */
  readonly places: ReadonlyMap<unknown, number>;
}

/** Whether Codex's list of these turns may lack a call that was cut short, or call it declined or failed. */
export function mayHideStoppedCalls(turns: readonly JsonObject[]): boolean {
  return turns.some(
    ({ status, items }) => status === 'interrupted' || asObjects(items).some(({ exitCode }) => exitCode === 137),
  );
}

/** The calls of a rollout that the host denied, that were cut short, or that have no outcome, as after a crash. */
export function hiddenCallsIn(rows: readonly JsonObject[]): HiddenCalls {
  const decoder = new RolloutDecoder();
  const calls = new Map<string, { readonly turnId: unknown; readonly call: ToolCallUpdate }>();
  const places = new Map<unknown, number>();
  let turnId: unknown;
  for (const row of rows) {
    const { type, turn_id } = asObject(row.payload);
    if (type === 'task_started') turnId = turn_id;
    for (const update of decoder.decode(row)) {
      if ('id' in update && !places.has(update.id)) places.set(update.id, places.size);
      if (update.type !== 'tool_call') continue;
      const { isFromSubagent: _, ...change } = update;
      const before = calls.get(update.id);
      calls.set(update.id, { turnId: before?.turnId ?? turnId, call: { ...before?.call, ...change } });
    }
  }
  const byTurn = new Map<unknown, Map<unknown, ToolCallUpdate>>();
  for (const { turnId: id, call } of calls.values()) {
    const isDenied = call.status === 'denied' && call.output === '';
    if (!isDenied && call.status !== 'interrupted' && call.status !== 'pending') continue;
    byTurn.set(id, (byTurn.get(id) ?? new Map()).set(call.id, isDenied ? call : { ...call, status: 'interrupted' }));
  }
  return { byTurn, places };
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
