import { checkOptions, type NoOptions, type OptionRule, type OptionRules, optionRules } from '../check-options.js';
import type { AbstractEvent } from '../events/abstract-event.js';
import { asNumber } from '../json.js';
import { type Log, LogReader } from '../log/log.js';
import { LogError } from '../log/log-error.js';
import type { Digest } from './digest.js';
import { LogCounter } from './log-counter.js';
import type { ModelCall } from './model-call.js';
import { ReportedCounter, type ReportedTotals } from './reported.js';
import type { Period } from './spending.js';
import type { ToolCounts } from './tool-counter.js';
import { type Totals, TotalsCounter } from './totals.js';

/** Events from a log, from a live session or from an array. */
type Events = AsyncIterable<AbstractEvent> | Iterable<AbstractEvent>;

/** What a log holds, in figures. */
export interface Summary extends ToolCounts, Totals, ReportedTotals {
  /** Entries, counting a repeated one once. */
  readonly events: number;
  /** 0 unless the events come straight from `readLog` or `readLogFile`. */
  readonly skippedLines: number;
  /** Turns that ended in an error. Claude Code's transcripts and Gemini CLI's chats don't record how a turn ends. */
  readonly failedTurns: number;
  /** Claude Code's permission modes, in its spelling and in order of first appearance. */
  readonly permissionModes: readonly string[];
  /** The earliest timestamp. */
  readonly startedAt: Date | null;
  /** The latest timestamp. */
  readonly endedAt: Date | null;
  /** The names of the logs that are in no known format, if there are any. Their tokens are not counted. */
  readonly unknownLogs?: readonly string[];
}

/** How to summarize. */
export interface SummarizeOptions {
  /** Where the days of `usageByDay` begin, as an IANA name such as `Asia/Seoul`, or `local`. UTC by default. */
  readonly timeZone?: string;
  /** Counts only the model calls and tool calls from this time on. */
  readonly since?: Date;
  /** Counts only the model calls and tool calls before this time. */
  readonly until?: Date;
  /** What a call costs in US dollars, or `null` if that is not known. With it, the summary has `estimatedCostUsd`. */
  readonly price?: (call: ModelCall) => number | null | undefined;
  /** Gets each call that counts, with what `price` gave and its key in `usageByDay`, once the whole log is read. */
  readonly onModelCall?: (call: ModelCall, counted: { readonly costUsd: number | null; readonly day: string }) => void;
}

const DATE: OptionRule = ['a valid Date', (value) => Number.isFinite((value as Partial<Date> | null)?.getTime?.())];
const RULES: OptionRules<SummarizeOptions> = {
  timeZone: optionRules.text,
  since: DATE,
  until: DATE,
  price: optionRules.function,
  onModelCall: optionRules.function,
};

/** Counts the events, tool calls, tokens and cost in the logs of Claude Code, Codex and Gemini CLI. */
export async function summarize(events: Events, options: SummarizeOptions = {}): Promise<Summary> {
  checkOptions('summarize', options, RULES);
  const totals = new TotalsCounter(options.timeZone);
  const counter = new LogCounter(periodOf(options));
  const unknownLogs: string[] = [];
  for await (const [name, digest] of digestsOf(events)) {
    counter.add(digest);
    if (digest.isUnknown) unknownLogs.push(name);
  }
  const { skippedLines = 0, hasLostEntries = false } = events as Partial<Log>;
  const reported = new ReportedCounter();
  for (const spending of counter.spendings()) {
    reported.add(spending);
    for (const call of spending.calls) count(counter.describe(call), totals, options);
  }
  return {
    events: counter.entryCount,
    skippedLines,
    ...counter.tools.counts(),
    failedTurns: counter.failedTurns.size,
    permissionModes: [...counter.permissionModes],
    startedAt: Number.isFinite(counter.startedAt) ? new Date(counter.startedAt) : null,
    endedAt: Number.isFinite(counter.endedAt) ? new Date(counter.endedAt) : null,
    ...totals.totals(options.price !== undefined),
    ...reported.totals(hasLostEntries || unknownLogs.length > 0),
    ...(unknownLogs.length > 0 && { unknownLogs }),
  };
}

/**
 * Each model call in the logs once, earliest first, to group or price as you like.
 * Throws a `LogError` for a log in no known format, since a list has no other way to say that it is incomplete.
 */
export async function readModelCalls(events: Events, options: NoOptions = {}): Promise<ModelCall[]> {
  checkOptions('readModelCalls', options, {});
  const calls: ModelCall[] = [];
  const { unknownLogs: [unknown] = [] } = await summarize(events, { onModelCall: (call) => void calls.push(call) });
  if (unknown === undefined) return calls.sort((a, b) => Number(a.time) - Number(b.time));
  const { unknownFormatProblem } = await import('../formats/formats.js');
  throw new LogError('no_entries', unknown, unknownFormatProblem());
}

async function* digestsOf(events: Events): AsyncIterable<readonly [name: string, digest: Digest]> {
  // Loaded here, so that a host which totals no log loads no other agent's decoder.
  const { DigestReducer } = await import('./digest-reducer.js');
  if (events instanceof LogReader) {
    yield* events.reduceEach(() => new DigestReducer());
    return;
  }
  const reducer = new DigestReducer();
  for await (const event of events) reducer.add(event);
  yield ['input', reducer.end()];
}

function periodOf({ since, until }: SummarizeOptions): Period | null {
  if (since === undefined && until === undefined) return null;
  return { since: since?.getTime() ?? -Infinity, until: until?.getTime() ?? Infinity };
}

function count(call: ModelCall, totals: TotalsCounter, { price, onModelCall }: SummarizeOptions): void {
  const costUsd = asNumber(price?.(call));
  const day = totals.add(call, costUsd);
  onModelCall?.(call, { costUsd, day });
}
