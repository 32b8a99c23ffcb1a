import type { Summary } from '@activecli/events';
import { formatCost, formatCount } from '../../terminal/text.js';
import type { CurrentBlock } from './blocks.js';
import { clockIn } from './period.js';
import { type Grouping, type Row, UNKNOWN } from './rows.js';
import { countsOf, type Sums, tokensOf } from './sums.js';

/** All that `log usage` found, for any of its forms to print. */
export interface Report {
  readonly summary: Summary;
  readonly by: Grouping;
  /** Whether each row is followed by its models. */
  readonly breakdown: boolean;
  readonly rows: readonly Row[];
  readonly currentBlock: CurrentBlock | null;
  /** Absent for local time. */
  readonly timeZone: string | undefined;
  /** The names under which `--prices` would price the calls that have no price. */
  readonly unpriced: readonly string[];
}

/** A line of the table, as text. */
export interface TableLine {
  readonly kind: 'heading' | 'row' | 'model' | 'total';
  readonly key: string;
  readonly figures: readonly string[];
}

/** The table: its headings, a line for each row and for each of its models, and the total. */
export function tableOf(
  { summary, by, breakdown, rows }: Report,
  formatTokens: (count: number) => string = formatCount,
): TableLine[] {
  const lineOf = (kind: TableLine['kind'], key: string, sums: Sums): TableLine => {
    const counts = [...countsOf(sums.usage), tokensOf(sums.usage)];
    return { kind, key, figures: [...counts.map((count) => formatTokens(count)), formatEstimate(sums)] };
  };
  return [
    { kind: 'heading', key: by, figures: ['input', 'output', 'cache read', 'cache write', 'all', 'cost'] },
    ...rows.flatMap((row) => [
      lineOf('row', row.key, row),
      ...(breakdown ? row.models.map((sums) => lineOf('model', sums.model, sums)) : []),
    ]),
    lineOf('total', 'total', totalOf(summary)),
  ];
}

/** The sums of all the calls. */
export function totalOf({ usage, estimatedCostUsd = null, isEstimatePartial = false }: Summary): Sums {
  return { usage, estimatedCostUsd, isEstimatePartial };
}

/** A cost with a `+` if it leaves out calls, or `?` if none has a price. */
export function formatEstimate({ estimatedCostUsd, isEstimatePartial }: Omit<Sums, 'usage'>): string {
  return estimatedCostUsd === null ? '?' : `${formatCost(estimatedCostUsd)}${isEstimatePartial ? '+' : ''}`;
}

/** A count in at most six characters. */
export function formatShortCount(count: number): string {
  const short = { notation: 'compact', maximumSignificantDigits: 3 } as const;
  return count < 100_000 ? formatCount(count) : count.toLocaleString('en-US', short);
}

/** The sentences that go below the table. */
export function notesOn({ summary, currentBlock, timeZone, unpriced }: Report): string[] {
  const { toolCalls, toolFailures, toolDenials, costUsd, isCostLowerBound, isLowerBound, skippedLines } = summary;
  const cost = costUsd === null ? 'none' : `${isCostLowerBound ? 'at least ' : ''}${formatCost(costUsd)}`;
  return [
    ...(currentBlock === null ? [] : [blockNote(currentBlock, timeZone)]),
    `Tool calls: ${formatCount(toolCalls)} (${formatCount(toolFailures)} failed, ${formatCount(toolDenials)} denied)`,
    `Cost reported by the CLI: ${cost}`,
    ...(unpriced.length > 0 ? [partialCostNote(unpriced)] : []),
    ...(skippedLines > 0 ? [`Lines with a warning: ${formatCount(skippedLines)}`] : []),
    ...(isLowerBound ? ['The tokens are a lower bound: some final counts are not in the logs.'] : []),
  ];
}

function blockNote(block: CurrentBlock, timeZone: string | undefined): string {
  const [start, end] = [block.startsAt, block.endsAt].map((time) => clockIn(timeZone)(time.getTime()).slice(-5));
  const rate = formatEstimate({ ...block, estimatedCostUsd: block.costPerHourUsd });
  const spending =
    block.estimatedCostUsd === null
      ? `${formatCount(tokensOf(block.usage), 'token')}, at ${formatCount(Math.round(block.tokensPerMinute))} a minute`
      : `${formatEstimate(block)}, at ${rate} an hour`;
  return `Block under way, ${start} to ${end}: ${spending}`;
}

/** Says which models have no price, and what to do about it. */
export function partialCostNote(unpriced: readonly string[]): string {
  const names = unpriced.map((name) => (name === UNKNOWN ? `${name} (the log names no model)` : name));
  return `The estimated cost is partial: no price for ${names.join(', ')}. Give rates with --prices.`;
}
