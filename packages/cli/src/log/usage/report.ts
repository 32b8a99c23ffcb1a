import type { Summary } from '@activecli/events';
import { formatCost, formatCount } from '../../terminal/text.js';
import { countsOf, type Grouping, type Row, tokensOf, UNKNOWN } from './rows.js';

/** All that `log usage` found, for any of its forms to print. */
export interface Report {
  readonly summary: Summary;
  readonly by: Grouping;
  readonly rows: readonly Row[];
  /** The names under which `--prices` would price the calls that have no price. */
  readonly unpriced: readonly string[];
}

/** The table as text: its headings, a line for each row, and the total. */
export function cellsOf(
  { summary, by, rows }: Report,
  formatTokens: (count: number) => string = formatCount,
): string[][] {
  const { usage, estimatedCostUsd = null, isEstimatePartial = false } = summary;
  const lines = [...rows, { key: 'total', usage, estimatedCostUsd, isEstimatePartial }].map((row) => [
    row.key,
    ...[...countsOf(row.usage), tokensOf(row.usage)].map((count) => formatTokens(count)),
    formatEstimate(row),
  ]);
  return [[by, 'input', 'output', 'cache read', 'cache write', 'all', 'cost'], ...lines];
}

/** A cost with a `+` if it leaves out calls, or `?` if none has a price. */
export function formatEstimate(row: Pick<Row, 'estimatedCostUsd' | 'isEstimatePartial'>): string {
  return row.estimatedCostUsd === null ? '?' : `${formatCost(row.estimatedCostUsd)}${row.isEstimatePartial ? '+' : ''}`;
}

/** A count in at most six characters. */
export function formatShortCount(count: number): string {
  const short = { notation: 'compact', maximumSignificantDigits: 3 } as const;
  return count < 100_000 ? formatCount(count) : count.toLocaleString('en-US', short);
}

/** The sentences that go below the table. */
export function notesOn({ summary, unpriced }: Report): string[] {
  const { toolCalls, toolFailures, toolDenials, costUsd, isCostLowerBound, isLowerBound, skippedLines } = summary;
  const cost = costUsd === null ? 'none' : `${isCostLowerBound ? 'at least ' : ''}${formatCost(costUsd)}`;
  return [
    `Tool calls: ${formatCount(toolCalls)} (${formatCount(toolFailures)} failed, ${formatCount(toolDenials)} denied)`,
    `Cost reported by the CLI: ${cost}`,
    ...(unpriced.length > 0 ? [partialCostNote(unpriced)] : []),
    ...(skippedLines > 0 ? [`Lines with a warning: ${formatCount(skippedLines)}`] : []),
    ...(isLowerBound ? ['The tokens are a lower bound: some final counts are not in the logs.'] : []),
  ];
}

/** Says which models have no price, and what to do about it. */
export function partialCostNote(unpriced: readonly string[]): string {
  const names = unpriced.map((name) => (name === UNKNOWN ? `${name} (the log names no model)` : name));
  return `The estimated cost is partial: no price for ${names.join(', ')}. Give rates with --prices.`;
}
