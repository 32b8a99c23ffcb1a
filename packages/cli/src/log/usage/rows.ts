import type { ModelCall, Usage } from '@activecli/events';
import { blockFinder, HOUR_MS } from './blocks.js';
import { clockIn, mondayOf } from './period.js';
import { addTo, noSums, type Sums, tokensOf } from './sums.js';

/** What `--by` takes. */
export const GROUPINGS = ['day', 'week', 'month', 'block', 'model', 'session', 'project', 'agent'] as const;

export type Grouping = (typeof GROUPINGS)[number];

/** The sums of one group of model calls. */
export interface Row extends Sums {
  readonly key: string;
  /** The same calls by model, with the most tokens first. */
  readonly models: readonly (Sums & { readonly model: string })[];
}

export const UNKNOWN = 'unknown';

const BY_TIME: readonly Grouping[] = ['day', 'week', 'month', 'block'];

/** Sums model calls by a key, and by model within each. */
export class RowSums {
  readonly #rows = new Map<string, Map<string, Sums>>();

  /** The rows, in the order in which their keys came. */
  get rows(): Row[] {
    return [...this.#rows].map(([key, byModel]) => {
      const total = noSums();
      for (const sums of byModel.values()) addTo(total, sums.usage, sums.estimatedCostUsd, sums.isEstimatePartial);
      return { key, ...total, models: [...byModel].map(([model, sums]) => ({ model, ...sums })).sort(byTokens) };
    });
  }

  /** Adds tokens and their cost, which is `null` if they have no price. */
  add(key: string, model: string, usage: Usage, costUsd: number | null, isPartial?: boolean): void {
    addTo(this.#rows.get(key)?.get(model) ?? this.#begin(key, model), usage, costUsd, isPartial);
  }

  #begin(key: string, model: string): Sums {
    const sums = noSums();
    this.#rows.set(key, (this.#rows.get(key) ?? new Map<string, Sums>()).set(model, sums));
    return sums;
  }
}

/** The key under which a call is first summed. {@link rowsOf} joins days into weeks and months, and hours into blocks. */
export function keyOf(by: Grouping, call: ModelCall, day: string): string {
  if (by === 'block') return call.time === null ? UNKNOWN : String(Math.floor(call.time.getTime() / HOUR_MS));
  if (by === 'model' || by === 'agent') return call[by];
  if (by === 'session') return call.sessionId;
  return by === 'project' ? (call.repository ?? call.project ?? UNKNOWN) : day;
}

/** The rows to show: periods in order of time, and the others with the most tokens first. */
export function rowsOf(by: Grouping, sums: RowSums, timeZone: string | undefined): Row[] {
  if (!BY_TIME.includes(by)) return sums.rows.sort(byTokens);
  const periodOf = by === 'block' ? blockNamer(timeZone) : by === 'week' ? mondayOf : by === 'month' ? monthOf : String;
  const periods = new RowSums();
  // An hour is a number, and `unknown` sorts after every digit.
  for (const { key, models } of sums.rows.sort((a, b) => Number(a.key) - Number(b.key) || (a.key < b.key ? -1 : 1))) {
    const period = key === UNKNOWN ? UNKNOWN : periodOf(key);
    for (const each of models)
      periods.add(period, each.model, each.usage, each.estimatedCostUsd, each.isEstimatePartial);
  }
  return periods.rows;
}

function byTokens(a: Sums, b: Sums): number {
  return tokensOf(b.usage) - tokensOf(a.usage);
}

function monthOf(day: string): string {
  return day.slice(0, 7);
}

/** Names each hour, given in order, by its block's start. */
function blockNamer(timeZone: string | undefined): (hour: string) => string {
  const [clock, startOf] = [clockIn(timeZone), blockFinder()];
  return (hour) => clock(startOf(Number(hour)) * HOUR_MS);
}
