import { formatCount, localTimeZone } from '../../terminal/text.js';
import { html, type Markup, page } from '../html.js';
import { CHART_STYLE, chartOf, colourAt, type Series } from './chart.js';
import { formatEstimate, formatShortCount, notesOn, type Report, type TableLine, tableOf, totalOf } from './report.js';
import { type Row, RowSums } from './rows.js';
import { type Sums, tokensOf } from './sums.js';

// On a phone each row becomes a card, since seven columns would need a scroll to the side.
const STYLE = `${CHART_STYLE}
h2 { font-size: 1.05rem; margin: 2rem 0 .5rem; }
.legend { display: flex; flex-wrap: wrap; gap: .25rem 1.25rem; list-style: none; padding: 0; margin-top: 1.5rem; }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { padding: .3rem .6rem; border-bottom: 1px solid var(--line); text-align: right; white-space: nowrap; }
tr > :first-child { text-align: left; white-space: normal; }
.model { color: var(--dim); font-size: .9rem; }
.model > :first-child { padding-left: 1.6rem; }
.total { font-weight: bold; }
@media (max-width: 52rem) {
  thead { display: none; }
  tr { display: grid; grid-template-columns: repeat(3, 1fr); gap: .15rem .5rem; padding: .5rem 0; border-bottom: 1px solid var(--line); }
  td { padding: 0; border: 0; text-align: left; white-space: normal; }
  td[data-name]::before { content: attr(data-name); display: block; font-size: .8rem; font-weight: normal; color: var(--dim); }
  tr > :first-child { grid-column: 1 / -1; font-weight: bold; }
  tr.model { padding-left: 1rem; }
  .model > :first-child { padding: 0; }
}`;

/** The report as one page, with charts of cost and tokens from the sums of each day. */
export function toPage(report: Report, days: readonly Row[]): string {
  const models = modelsIn(days);
  const seriesOf = (amountOf: (sums: Sums) => number): Series[] =>
    models.map(({ model }, index) => ({
      name: model,
      colour: colourAt(index),
      byDay: new Map(
        days.flatMap(({ key, models: own }) =>
          own.filter((sums) => sums.model === model).map((sums) => [key, amountOf(sums)]),
        ),
      ),
    }));
  const legend = models.map(
    (sums, index) =>
      html`<li><svg width="12" height="12"><circle cx="6" cy="6" r="6" fill="${colourAt(index)}"/></svg> ${sums.model} <span class="dim">${costOf(sums)}</span></li>`,
  );
  const total = totalOf(report.summary);
  const tokens = `${report.summary.isLowerBound ? 'At least ' : ''}${formatCount(tokensOf(total.usage), 'token')}`;
  const body = html`<p class="dim">${tokens}, ${total.estimatedCostUsd !== null && 'about '}${costOf(total)}</p>
<p class="dim">Time zone: ${report.timeZone ?? localTimeZone()}</p>
<ul class="legend">${legend}</ul>
${chartOf(
  `Estimated cost by day and model${total.isEstimatePartial ? ' (partial)' : ''}`,
  seriesOf((sums) => sums.estimatedCostUsd ?? 0),
  formatDollars,
)}
${chartOf(
  'Tokens by day and model',
  seriesOf((sums) => tokensOf(sums.usage)),
  formatShortCount,
)}
<h2>By ${report.by}</h2>
${renderTable(tableOf(report))}
${notesOn(report).map((note) => html`<p class="dim">${note}</p>\n`)}`;
  return page('Usage', STYLE, body);
}

/** Each model's sums over all the days, with the most tokens first. */
function modelsIn(days: readonly Row[]): Row['models'] {
  const all = new RowSums();
  for (const each of days.flatMap(({ models }) => models))
    all.add('', each.model, each.usage, each.estimatedCostUsd, each.isEstimatePartial);
  return all.rows[0]?.models ?? [];
}

function renderTable([heading, ...lines]: readonly TableLine[]): Markup {
  const { key = '', figures: names = [] } = heading ?? {};
  const rows = lines.map((line) => {
    const cells = line.figures.map((figure, index) => html`<td data-name="${names[index] ?? ''}">${figure}</td>`);
    return html`<tr class="${line.kind}"><td>${line.key}</td>${cells}</tr>\n`;
  });
  return html`<table>
<thead><tr>${[key, ...names].map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
<tbody>${rows}</tbody>
</table>`;
}

function costOf(sums: Sums): string {
  return sums.estimatedCostUsd === null ? 'no price known' : formatEstimate(sums);
}

/** With no trailing zeros, as suits an axis. */
function formatDollars(usd: number): string {
  return `$${usd.toLocaleString('en-US', { maximumFractionDigits: usd < 1 ? 6 : 2 })}`;
}
