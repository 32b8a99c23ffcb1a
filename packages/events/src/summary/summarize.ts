import { ResultEvent } from '../events/result-event.js';
import { asString } from '../json.js';
import type { Log } from '../log/log.js';
import { type Events, SeenEntries, unwrapProgress } from '../log/repeats.js';
import { StreamLedger } from './stream-ledger.js';
import { type ToolCounts, ToolTally } from './tool-tally.js';
import { type Totals, totalsOf } from './totals.js';
import { TranscriptLedger } from './transcript-ledger.js';

/** What a log holds, in figures. */
export interface Summary extends ToolCounts, Totals {
  /** Entries, counting a repeated one once. */
  readonly events: number;
  /** 0 unless the events come straight from `readLog` or `readLogFile`. */
  readonly skippedLines: number;
  /** Results that report an error. Only streams have results. */
  readonly failedTurns: number;
  /** The permission modes seen, in the CLI's spelling and in order of first appearance. */
  readonly permissionModes: readonly string[];
  /** The earliest and latest timestamps. */
  readonly startedAt: Date | null;
  readonly endedAt: Date | null;
}

/** How to summarize. */
export interface SummarizeOptions {
  /** Where the days of `usageByDay` begin, as an IANA name such as `Asia/Seoul`. UTC by default. */
  readonly timeZone?: string;
}

/** Counts the events, tool calls, tokens and cost of Claude Code's logs, in either dialect or both. */
export async function summarize(events: Events, options: SummarizeOptions = {}): Promise<Summary> {
  const dayOf = calendarOf(options.timeZone);
  const seen = new SeenEntries();
  const tools = new ToolTally();
  const streams = new StreamLedger();
  const transcripts = new TranscriptLedger();
  const modes = new Set<string>();
  let count = 0;
  let failedTurns = 0;
  let startedAt: Date | null = null;
  let endedAt: Date | null = null;
  for await (const event of events) {
    const inner = unwrapProgress(event);
    // A repeat can hold more than the first copy did: a transcript has the counts that its stream lacks.
    transcripts.add(inner ?? event);
    if (!seen.add(event)) continue;
    count++;
    tools.add(inner ?? event);
    streams.add(event);
    if (event instanceof ResultEvent && !['completed', 'interrupted'].includes(event.endReason)) failedTurns++;
    const mode = asString(event.raw.permissionMode);
    if (mode !== null) modes.add(mode);
    const time = event.timestamp;
    if (time !== null && (startedAt === null || time < startedAt)) startedAt = time;
    if (time !== null && (endedAt === null || time > endedAt)) endedAt = time;
  }
  const { skippedLines = 0, hasLostEntries = false } = events as Partial<Log>;
  return {
    events: count,
    skippedLines,
    ...tools.counts(),
    failedTurns,
    permissionModes: [...modes],
    startedAt,
    endedAt,
    ...totalsOf(streams.bySession(), transcripts.bySession(), hasLostEntries, dayOf),
  };
}

function calendarOf(timeZone: string | undefined): (time: Date) => string {
  if (timeZone === undefined) return (time) => time.toISOString().slice(0, 10);
  const format = new Intl.DateTimeFormat('en-US', { timeZone, year: 'numeric', month: '2-digit', day: '2-digit' });
  return (time) => format.format(time).replace(/(\d+)\/(\d+)\/(\d+)/, '$3-$1-$2');
}
