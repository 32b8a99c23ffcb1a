import type { ModelCall, Usage } from '@activecli/events';
import { clockIn, mondayOf } from './period.js';

/** What `--by` takes. */
export const GROUPINGS = ['day', 'week', 'month', 'block', 'model', 'session', 'project', 'agent'] as const;

export type Grouping = (typeof GROUPINGS)[number];

/** The sums of one group of model calls. */
export interface Row {
  readonly key: string;
  readonly usage: { -readonly [Kind in keyof Usage]: number };
  /** `null` if none of its calls has a price. */
  estimatedCostUsd: number | null;
  /** Whether any of its calls has no price. */
  isEstimatePartial: boolean;
}

export const UNKNOWN = 'unknown';

const HOUR_MS = 3600 * 1000;
const BLOCK_HOURS = 5;
const BY_TIME: readonly Grouping[] = ['day', 'week', 'month', 'block'];

/** Sums model calls by a key. */
export class RowSums {
  readonly #rows = new Map<string, Row>();

  /** The rows, in the order in which their keys came. */
  get rows(): Row[] {
    return [...this.#rows.values()];
  }

  /** Adds tokens and their cost, which is `null` if they have no price. */
  add(key: string, usage: Usage, costUsd: number | null, isPartial: boolean = costUsd === null): void {
    let row = this.#rows.get(key);
    if (row === undefined) {
      const zeros = { inputTokens: 0, outputTokens: 0, cacheReadTokens: 0, cacheCreationTokens: 0 };
      row = { key, usage: zeros, estimatedCostUsd: null, isEstimatePartial: false };
      this.#rows.set(key, row);
    }
    row.usage.inputTokens += usage.inputTokens;
    row.usage.outputTokens += usage.outputTokens;
    row.usage.cacheReadTokens += usage.cacheReadTokens;
    row.usage.cacheCreationTokens += usage.cacheCreationTokens;
    if (costUsd !== null) row.estimatedCostUsd = (row.estimatedCostUsd ?? 0) + costUsd;
    row.isEstimatePartial ||= isPartial;
  }
}

/** The key under which a call is first summed. {@link rowsOf} joins days into weeks and months, and hours into blocks. */
export function keyOf(by: Grouping, call: ModelCall, day: string): string {
  if (by === 'block') return call.time === null ? UNKNOWN : String(Math.floor(call.time.getTime() / HOUR_MS));
  if (by === 'model' || by === 'agent') return call[by];
  if (by === 'session') return call.sessionId;
  return by === 'project' ? (call.project ?? UNKNOWN) : day;
}

/** The rows to show: periods in order of time, and the others with the most tokens first. */
export function rowsOf(by: Grouping, sums: RowSums, timeZone: string | undefined): Row[] {
  if (!BY_TIME.includes(by)) return sums.rows.sort((a, b) => tokensOf(b.usage) - tokensOf(a.usage));
  const periodOf = by === 'block' ? blockNamer(timeZone) : by === 'week' ? mondayOf : by === 'month' ? monthOf : String;
  const periods = new RowSums();
  // An hour is a number, and `unknown` sorts after every digit.
  for (const row of sums.rows.sort((a, b) => Number(a.key) - Number(b.key) || (a.key < b.key ? -1 : 1))) {
    periods.add(
      row.key === UNKNOWN ? UNKNOWN : periodOf(row.key),
      row.usage,
      row.estimatedCostUsd,
      row.isEstimatePartial,
    );
  }
  return periods.rows;
}

/** The four counts, in the order of the columns. */
export function countsOf(usage: Usage): number[] {
  return [usage.inputTokens, usage.outputTokens, usage.cacheReadTokens, usage.cacheCreationTokens];
}

/** The tokens of every kind. */
export function tokensOf(usage: Usage): number {
  return countsOf(usage).reduce((sum, count) => sum + count);
}

function monthOf(day: string): string {
  return day.slice(0, 7);
}

/** Names each hour, given in order, by its block's start. A block begins in the hour of the first call outside one. */
function blockNamer(timeZone: string | undefined): (hour: string) => string {
  const clock = clockIn(timeZone);
  let start = -Infinity;
  return (hour) => {
    if (Number(hour) >= start + BLOCK_HOURS) start = Number(hour);
    return clock(start * HOUR_MS);
  };
}
