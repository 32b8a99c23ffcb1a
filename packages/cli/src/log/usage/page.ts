import { formatCount } from '../../terminal/text.js';
import { html, page } from '../html.js';
import { chartOf, type Series } from './chart.js';
import { cellsOf, formatEstimate, formatShortCount, notesOn, type Report } from './report.js';
import { type Row, type RowSums, tokensOf } from './rows.js';

/** The Okabe-Ito colours, which people with colour blindness can tell apart, and then a few more. */
const COLOURS = [
  '#0072b2',
  '#e69f00',
  '#009e73',
  '#cc79a7',
  '#56b4e9',
  '#d55e00',
  '#f0e442',
  '#7f6bd0',
  '#8c6d31',
  '#999',
];

const STYLE = `
h2 { font-size: 1.05rem; margin: 2rem 0 .5rem; }
.wide { overflow-x: auto; }
.wide > svg { min-width: 40rem; display: block; }
svg text { font-size: 12px; fill: var(--dim); }
svg line { stroke: var(--line); }
.legend { display: flex; flex-wrap: wrap; gap: .25rem 1.25rem; list-style: none; padding: 0; margin-top: 1.5rem; }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { padding: .3rem .6rem; border-bottom: 1px solid var(--line); text-align: right; white-space: nowrap; }
tr > :first-child { text-align: left; white-space: normal; min-width: 9rem; }
tbody tr:last-child { font-weight: bold; }`;

/** The report as one page, with charts of cost and tokens from each model's sums by day. */
export function toPage(report: Report, daysByModel: ReadonlyMap<string, RowSums>): string {
  const { usage, usageByModel, estimatedCostUsd = null, isEstimatePartial = false } = report.summary;
  const models = Object.entries(usageByModel).sort(([, a], [, b]) => tokensOf(b) - tokensOf(a));
  const seriesOf = (amountOf: (row: Row) => number): Series[] =>
    models.map(([name], index) => ({
      name,
      colour: COLOURS[index % COLOURS.length] ?? '',
      byDay: new Map(daysByModel.get(name)?.rows.map((row) => [row.key, amountOf(row)])),
    }));
  const tokens = seriesOf((row) => tokensOf(row.usage));
  const costs = seriesOf((row) => row.estimatedCostUsd ?? 0);
  const legend = tokens.map(
    ({ name, colour }) =>
      html`<li><svg width="12" height="12"><circle cx="6" cy="6" r="6" fill="${colour}"/></svg> ${name}</li>`,
  );
  const [headings = [], ...lines] = cellsOf(report);
  const cost =
    estimatedCostUsd === null ? 'no price known' : `about ${formatEstimate({ estimatedCostUsd, isEstimatePartial })}`;
  const body = html`<p class="dim">${formatCount(tokensOf(usage), 'token')}, ${cost}</p>
<ul class="legend">${legend}</ul>
${chartOf(`Estimated cost by day and model${isEstimatePartial ? ' (partial)' : ''}`, costs, formatDollars)}
${chartOf('Tokens by day and model', tokens, formatShortCount)}
<h2>By ${report.by}</h2>
<div class="wide"><table>
<thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
<tbody>${lines.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>\n`)}</tbody>
</table></div>
${notesOn(report).map((note) => html`<p class="dim">${note}</p>\n`)}`;
  return page('Usage', STYLE, body);
}

/** With no trailing zeros, as suits an axis. */
function formatDollars(usd: number): string {
  return `$${usd.toLocaleString('en-US', { maximumFractionDigits: usd < 1 ? 6 : 2 })}`;
}
