import type { Report } from './report.js';
import { countsOf, type Sums, tokensOf } from './sums.js';

const HEADINGS =
  'inputTokens,outputTokens,cacheReadTokens,cacheCreationTokens,totalTokens,estimatedCostUsd,isEstimatePartial';

/** The rows as CSV, with no total, so that a column can be summed. A cost that is not known is empty. */
export function toCsv({ by, breakdown, rows }: Report): string {
  const lines = rows.flatMap((row) =>
    breakdown ? row.models.map((sums) => lineOf([row.key, sums.model], sums)) : lineOf([row.key], row),
  );
  return [`${by},${breakdown ? 'model,' : ''}${HEADINGS}`, ...lines].join('\n');
}

function lineOf(keys: readonly string[], { usage, estimatedCostUsd, isEstimatePartial }: Sums): string {
  const cost = estimatedCostUsd === null ? '' : Number(estimatedCostUsd.toFixed(6));
  return [...keys.map(textCell), ...countsOf(usage), tokensOf(usage), cost, isEstimatePartial].join(',');
}

/** A spreadsheet runs a cell that starts like a formula, even in quotes, unless an apostrophe comes first. */
function textCell(text: string): string {
  const inert = /^\s*[=+\-@]|^[\t\r]/.test(text) ? `'${text}` : text;
  return /[",;\t\n\r]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
