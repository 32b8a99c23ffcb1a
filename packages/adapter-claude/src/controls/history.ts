import { type AbstractEvent, readLog, readUpdates, type Update } from '@activecli/events';
import type { Transcript } from './transcript.js';

/** Every row of the stored conversation and of its subagents, abandoned branches included. */
export async function readRows(transcript: Transcript): Promise<AbstractEvent[]> {
  const files = await transcript.read();
  return (await Promise.all(files.map(({ bytes }) => readRowsOf(bytes)))).flat();
}

export async function readRowsOf(bytes: Buffer): Promise<AbstractEvent[]> {
  const rows: AbstractEvent[] = [];
  if (bytes.length > 0) for await (const row of readLog(bytes)) rows.push(row);
  return rows;
}

/** The present branch of those rows. */
export async function toHistory(rows: readonly AbstractEvent[]): Promise<Update[]> {
  const updates: Update[] = [];
  if (rows.some(({ raw }) => 'parentUuid' in raw)) for await (const update of readUpdates(rows)) updates.push(update);
  return updates;
}
