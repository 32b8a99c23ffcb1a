import type { JsonObject } from '@activecli/events';
import type { TranscriptFile } from '@activecli/session';

/** Joins what was appended into whole files, in the order in which each first appeared. */
export function joinFiles(appended: Iterable<TranscriptFile>): TranscriptFile[] {
  const parts = new Map<string, (readonly JsonObject[])[]>();
  for (const { name, rows } of appended) {
    if (!parts.get(name)?.push(rows)) parts.set(name, [rows]);
  }
  return [...parts].map(([name, lists]) => ({ name, rows: lists.flat() }));
}
