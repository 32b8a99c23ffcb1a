import { CallCounter } from './call-counter.js';
import type { Digest } from './digest.js';
import { countDistinct } from './ids.js';
import { fullerOf, type Period, partWithin, type Spending } from './spending.js';
import { streamSpendings } from './stream-spending.js';

/** What describes the logs as a whole, whatever period or project is counted. */
export interface LogFacts {
  /** Entries, counting a repeated one once. */
  readonly events: number;
  /** Turns that ended in an error. Claude Code's transcripts and Gemini CLI's chats don't record how a turn ends. */
  readonly failedTurns: number;
  /** Claude Code's permission modes, in its spelling and in order of first appearance. */
  readonly permissionModes: readonly string[];
  /** The earliest timestamp. */
  readonly startedAt: Date | null;
  /** The latest timestamp. */
  readonly endedAt: Date | null;
}

/** The facts of several logs, counting once what several of them hold. */
export function factsOf(digests: readonly Digest[]): LogFacts {
  const withoutId = digests.reduce((sum, { entriesWithoutId }) => sum + entriesWithoutId, 0);
  return {
    events: countDistinct(digests.map(({ entryIds }) => entryIds)) + withoutId,
    failedTurns: countDistinct(digests.map(({ failedTurnIds }) => failedTurnIds)),
    permissionModes: [...new Set(digests.flatMap(({ permissionModes }) => permissionModes))],
    startedAt: dateOf(digests.reduce((first, { startedAt }) => Math.min(first, startedAt), Infinity)),
    endedAt: dateOf(digests.reduce((last, { endedAt }) => Math.max(last, endedAt), -Infinity)),
  };
}

/** What each conversation used within a period, by the fuller of what it stored and what it printed. */
export function* spendingsOf(
  digests: readonly Digest[],
  period: Period | null,
): Iterable<[sessionId: string, spending: Spending]> {
  const calls = new CallCounter(digests);
  const outputs = new Map([...calls.bySession('output'), ...streamSpendings(digests)]);
  for (const [id, stored] of calls.bySession('stored')) {
    yield [id, partWithin(period, fullerOf(outputs.get(id), stored))];
    outputs.delete(id);
  }
  for (const [id, output] of outputs) yield [id, partWithin(period, output)];
}

function dateOf(time: number): Date | null {
  return Number.isFinite(time) ? new Date(time) : null;
}
