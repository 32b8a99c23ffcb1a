import { type AbstractEvent, readLog, type Update } from '@activecli/events';
import { ClaudeLogDecoder } from '@activecli/events/claude';
import type { TurnTracker } from '../protocol/turn-tracker.js';
import type { Transcript } from './transcript.js';

/** The stored conversation. A last turn that is not running has ended, though its process stored no end. */
export async function history(transcript: Transcript, turns: TurnTracker): Promise<Update[]> {
  const wasRunning = turns.isRunning;
  const updates = toHistory(await readRows(await transcript.read()));
  if (wasRunning || turns.isRunning) return updates;
  const sinceEnd = updates.slice(updates.findLastIndex(({ type }) => type === 'turn_end') + 1);
  const first = sinceEnd.find((update) => update.type === 'prompt' || (update.type === 'usage' && !update.parentId));
  if (first === undefined || first.type === 'mode') return updates;
  const begunBy = first.type === 'prompt' && { promptId: first.id };
  return [...updates, { type: 'turn_end', id: `${first.id}:end`, ...begunBy, status: 'interrupted' }];
}

/** Every row of the stored conversation and of its subagents, abandoned branches included. */
export async function readRows(files: readonly { readonly bytes: Buffer }[]): Promise<AbstractEvent[]> {
  const rows: AbstractEvent[] = [];
  for (const { bytes } of files) if (bytes.length > 0) for await (const row of readLog(bytes)) rows.push(row);
  return rows;
}

/** The present branch of those rows. */
export function toHistory(rows: readonly AbstractEvent[]): Update[] {
  if (!rows.some(({ raw }) => 'parentUuid' in raw)) return [];
  const decoder = new ClaudeLogDecoder();
  return [...rows.flatMap(({ raw }) => decoder.decode(raw)), ...decoder.end()];
}
