import { html, type Markup } from '../html.js';

/** One model's amount on each day, as `YYYY-MM-DD`. */
export interface Series {
  readonly name: string;
  readonly colour: string;
  readonly byDay: ReadonlyMap<string, number>;
}

/** Places across a chart are percentages, so that it fits any width and its text keeps its size. */
export const CHART_STYLE: string = `
.chart { padding: 0 2rem 0 3.5rem; }
.chart > svg { display: block; overflow: visible; }
.chart text { font-size: 12px; fill: var(--dim); }
.chart line { stroke: var(--line); }
@media (max-width: 52rem) { .chart .minor { display: none; } }`;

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
/** Steps of this angle never come back to a hue, and keep the hues far apart. */
const GOLDEN_ANGLE = 137.508;

const [HEIGHT, TOP, BOTTOM] = [260, 12, 26];
const MOST_LABELS = 9;
/** On a phone, one in so many of those is shown. */
const PHONE_STEP = 3;
const MOST_DAYS = 400;
const DAY_MS = 24 * 3600 * 1000;

/** A colour of its own for each series. */
export function colourAt(index: number): string {
  return COLOURS[index] ?? `hsl(${round((index * GOLDEN_ANGLE) % 360)}, 65%, ${[32, 68, 50][index % 3]}%)`;
}

/** A bar for each day, stacked by series. It is nothing if no series has an amount. */
export function chartOf(title: string, series: readonly Series[], format: (amount: number) => string): Markup | false {
  const days = withGapsFilled([...new Set(series.flatMap(({ byDay }) => [...byDay.keys()]))].sort());
  const highest = days.reduce((most, day) => Math.max(most, sumOn(day, series)), 0);
  if (highest <= 0) return false;
  const step = roundStep(highest / 4);
  const ticks = Array.from({ length: Math.ceil(highest / step) + 1 }, (_, index) => index * step);
  const yOf = (amount: number): number =>
    round(HEIGHT - BOTTOM - (amount / (ticks.at(-1) ?? 1)) * (HEIGHT - TOP - BOTTOM));
  const slot = 100 / days.length;
  const barWidth = round(Math.min(slot * 0.8, 12));
  const labelStep = Math.ceil(days.length / MOST_LABELS);
  const grid = ticks.map(
    (tick) => html`<line x1="0" x2="100%" y1="${yOf(tick)}" y2="${yOf(tick)}"/>
<text x="-6" y="${yOf(tick) + 4}" text-anchor="end">${format(tick)}</text>`,
  );
  const bars = days.map((day, index) => {
    const middle = round(slot * (index + 0.5));
    const parts = series.map(({ name, colour, byDay }, place) => {
      const [amount, below] = [byDay.get(day) ?? 0, sumOn(day, series.slice(0, place))];
      const [x, y] = [round(middle - barWidth / 2), yOf(below + amount)];
      const tip = html`<title>${day}, ${name}: ${format(amount)}</title>`;
      return (
        amount > 0 &&
        html`<rect x="${x}%" y="${y}" width="${barWidth}%" height="${round(yOf(below) - y)}" fill="${colour}">${tip}</rect>\n`
      );
    });
    const rank = days.length <= PHONE_STEP || index % (labelStep * PHONE_STEP) === 0 ? 'major' : 'minor';
    const label = html`<text class="${rank}" x="${middle}%" y="${HEIGHT - 6}" text-anchor="middle">${day}</text>`;
    return html`${parts}${index % labelStep === 0 && label}`;
  });
  return html`<h2>${title}</h2>
<div class="chart"><svg width="100%" height="${HEIGHT}" role="img" aria-label="${title}">${grid}${bars}</svg></div>`;
}

function sumOn(day: string, series: readonly Series[]): number {
  return series.reduce((sum, { byDay }) => sum + (byDay.get(day) ?? 0), 0);
}

/** The days with the idle ones between them, unless that would make the bars too thin to see. */
function withGapsFilled(days: readonly string[]): readonly string[] {
  const dated = days.filter((day) => !Number.isNaN(Date.parse(day)));
  const [first, last] = [Date.parse(dated[0] ?? ''), Date.parse(dated.at(-1) ?? '')];
  const length = (last - first) / DAY_MS + 1;
  if (!(length <= MOST_DAYS)) return days;
  const span = Array.from({ length }, (_, index) => new Date(first + index * DAY_MS).toISOString().slice(0, 10));
  return [...new Set([...span, ...days])];
}

/** The least of 1, 2 or 5 times a power of ten that is at least so large. */
function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

function round(coordinate: number): number {
  return Math.round(coordinate * 100) / 100;
}
