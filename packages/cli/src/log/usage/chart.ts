import { html, type Markup } from '../html.js';

/** One model's amount on each day, as `YYYY-MM-DD`. */
export interface Series {
  readonly name: string;
  readonly colour: string;
  readonly byDay: ReadonlyMap<string, number>;
}

const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [900, 260, 64, 12, 26];
const MOST_LABELS = 8;
const MOST_DAYS = 400;
const DAY_MS = 24 * 3600 * 1000;

/** A bar for each day, stacked by series. It is nothing if no series has an amount. */
export function chartOf(title: string, series: readonly Series[], format: (amount: number) => string): Markup | false {
  const days = withGapsFilled([...new Set(series.flatMap(({ byDay }) => [...byDay.keys()]))].sort());
  const highest = days.reduce((most, day) => Math.max(most, sumOn(day, series)), 0);
  if (highest <= 0) return false;
  const step = roundStep(highest / 4);
  const ticks = Array.from({ length: Math.ceil(highest / step) + 1 }, (_, index) => index * step);
  const yOf = (amount: number): number =>
    round(HEIGHT - BOTTOM - (amount / (ticks.at(-1) ?? 1)) * (HEIGHT - TOP - BOTTOM));
  const slot = (WIDTH - LEFT - 24) / days.length;
  const barWidth = round(Math.min(slot * 0.8, 80));
  const grid = ticks.map(
    (tick) => html`<line x1="${LEFT}" x2="${WIDTH}" y1="${yOf(tick)}" y2="${yOf(tick)}"/>
<text x="${LEFT - 8}" y="${yOf(tick) + 4}" text-anchor="end">${format(tick)}</text>`,
  );
  const bars = days.map((day, index) => {
    const middle = round(LEFT + slot * (index + 0.5));
    const parts = series.map(({ name, colour, byDay }, place) => {
      const [amount, below] = [byDay.get(day) ?? 0, sumOn(day, series.slice(0, place))];
      const [x, y] = [round(middle - barWidth / 2), yOf(below + amount)];
      const tip = html`<title>${day}, ${name}: ${format(amount)}</title>`;
      return (
        amount > 0 &&
        html`<rect x="${x}" y="${y}" width="${barWidth}" height="${round(yOf(below) - y)}" fill="${colour}">${tip}</rect>\n`
      );
    });
    const isLabelled = index % Math.ceil(days.length / MOST_LABELS) === 0;
    return html`${parts}${isLabelled && html`<text x="${middle}" y="${HEIGHT - 6}" text-anchor="middle">${day}</text>`}`;
  });
  return html`<h2>${title}</h2>
<div class="wide"><svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${title}">${grid}${bars}</svg></div>`;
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
