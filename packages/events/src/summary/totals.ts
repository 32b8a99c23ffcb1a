import { addUsage, countTokens, NO_USAGE, type Usage } from '../usage.js';
import { type Spending, UNKNOWN } from './spending.js';

/** The tokens and cost in a log. What the log does not name is listed under `unknown`. */
export interface Totals {
  /** All tokens, subagents' included. */
  readonly usage: Usage;
  readonly usageByModel: Readonly<Record<string, Usage>>;
  readonly usageBySession: Readonly<Record<string, Usage>>;
  /** By `YYYY-MM-DD` in the time zone given to `summarize`. */
  readonly usageByDay: Readonly<Record<string, Usage>>;
  /** Whether more tokens may have been used: a count was never finalised, a turn has no result, or entries are lost. */
  readonly isLowerBound: boolean;
  /** What the CLI reported, in US dollars, or `null` if it reported none. */
  readonly costUsd: number | null;
  /** Whether `costUsd` leaves out part of the log. */
  readonly isCostLowerBound: boolean;
}

/** Joins what streams and transcripts say. A session that is in both counts once, by the fuller account. */
export function totalsOf(
  streams: ReadonlyMap<string, Spending>,
  transcripts: ReadonlyMap<string, Spending>,
  hasLostEntries: boolean,
  dayOf: (time: Date) => string,
): Totals {
  const sessions = new Map(streams);
  for (const [id, transcript] of transcripts) sessions.set(id, fuller(streams.get(id), transcript));
  const spendings = [...sessions.values()];
  const charges = [...sessions]
    .flatMap(([id, spending]) => spending.charges.map((charge) => ({ ...charge, id })))
    .filter(({ usage }) => countTokens([usage]) !== 0);
  const costs = spendings.flatMap(({ costUsd }) => costUsd ?? []);
  const lacksCost = ({ costUsd, charges, isCostLowerBound }: Spending): boolean =>
    isCostLowerBound || (costUsd === null && charges.length > 0);
  return {
    usage: charges.reduce((sum, { usage }) => addUsage(sum, usage), NO_USAGE),
    usageByModel: sumBy(charges, ({ model }) => model),
    usageBySession: sumBy(charges, ({ id }) => id),
    usageByDay: sumBy(charges, ({ time }) => (time === null ? UNKNOWN : dayOf(time))),
    isLowerBound: hasLostEntries || spendings.some(({ isLowerBound }) => isLowerBound),
    costUsd: costs.length === 0 ? null : costs.reduce((sum, cost) => sum + cost),
    isCostLowerBound: costs.length > 0 && (hasLostEntries || spendings.some(lacksCost)),
  };
}

function fuller(stream: Spending | undefined, transcript: Spending): Spending {
  if (stream === undefined) return transcript;
  const tokensOf = ({ charges }: Spending): number => countTokens(charges.map(({ usage }) => usage));
  if (tokensOf(stream) >= tokensOf(transcript)) return stream;
  return transcript.costUsd === null ? { ...transcript, costUsd: stream.costUsd, isCostLowerBound: true } : transcript;
}

function sumBy<Item extends { usage: Usage }>(items: Item[], keyOf: (item: Item) => string): Record<string, Usage> {
  const sums = new Map<string, Usage>();
  for (const item of items) {
    const key = keyOf(item);
    sums.set(key, addUsage(sums.get(key) ?? NO_USAGE, item.usage));
  }
  return Object.fromEntries(sums);
}
