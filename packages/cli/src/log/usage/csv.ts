import type { Report } from './report.js';
import { countsOf, tokensOf } from './rows.js';

const HEADINGS =
  'inputTokens,outputTokens,cacheReadTokens,cacheCreationTokens,totalTokens,estimatedCostUsd,isEstimatePartial';

/** The rows as CSV, with no total, so that a column can be summed. A cost that is not known is empty. */
export function toCsv({ by, rows }: Report): string {
  const lines = rows.map(({ key, usage, estimatedCostUsd, isEstimatePartial }) => {
    const cost = estimatedCostUsd === null ? '' : Number(estimatedCostUsd.toFixed(6));
    return [textCell(key), ...countsOf(usage), tokensOf(usage), cost, isEstimatePartial].join(',');
  });
  return [`${by},${HEADINGS}`, ...lines].join('\n');
}

/** A spreadsheet runs a cell that starts like a formula, even in quotes, unless an apostrophe comes first. */
function textCell(text: string): string {
  const inert = /^\s*[=+\-@]|^[\t\r]/.test(text) ? `'${text}` : text;
  return /[",;\t\n\r]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
