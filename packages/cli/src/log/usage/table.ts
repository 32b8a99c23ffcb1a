import type { Output, Style } from '../../terminal/screen.js';
import { alignColumns, clip, clipStart, formatCount, makeSafe } from '../../terminal/text.js';
import { headOf, widthOf } from '../../terminal/width.js';
import { formatShortCount, notesOn, type Report, type TableLine, tableOf } from './report.js';

const WIDTH = 80;
/** The other commands take so much of a conversation's id in place of the whole. */
const SHORT_ID_LENGTH = 14;
const MODEL_MARK = '- ';
const STYLES: Readonly<Partial<Record<TableLine['kind'], Style>>> = { heading: 'bold', model: 'dim', total: 'bold' };

/** Prints the report within 80 columns. Counts are rounded, and then keys are cut, only as far as that needs. */
export function printTable(report: Report, output: Output): void {
  let table = tableOf(report, formatCount);
  let lines = fit(table, report, report.by === 'session' && !report.breakdown ? SHORT_ID_LENGTH : Infinity);
  if (lines.some((line) => widthOf(line) > WIDTH)) {
    table = narrowTableOf(report);
    lines = fit(table, report, 1);
  }
  for (const [index, { kind }] of table.entries()) output.line(lines[index], STYLES[kind]);
  output.line();
  for (const note of notesOn(report)) output.line(wrap(makeSafe(note)));
}

/** With rounded counts, and with headings of two words on two lines. */
function narrowTableOf(report: Report): TableLine[] {
  return tableOf(report, formatShortCount).flatMap((line) => {
    if (line.kind !== 'heading') return line;
    const wordsAt = (place: number): string[] => line.figures.map((heading) => heading.split(' ').at(place) ?? '');
    return [
      { ...line, key: '', figures: wordsAt(-2) },
      { ...line, figures: wordsAt(-1) },
    ];
  });
}

/** The aligned lines, with keys cut to the room that the figures leave, but to no less than `leastKeyWidth`. */
function fit(table: readonly TableLine[], { by }: Report, leastKeyWidth: number): string[] {
  const widest =
    alignColumns(
      table.map(({ figures }) => figures),
      0,
    ).at(-1) ?? '';
  const width = Math.max(leastKeyWidth, WIDTH - widest.length - 2);
  const cells = table.map(({ kind, key, figures }) => {
    // The end of a path says the most.
    const shorten = by === 'project' && kind === 'row' ? clipStart : clip;
    return [shorten(makeSafe(kind === 'model' ? MODEL_MARK + key : key), width), ...figures];
  });
  return alignColumns(cells, 1);
}

/** Breaks lines at spaces, or else inside a word. */
function wrap(text: string): string {
  const lines: string[] = [];
  for (let rest = text; rest !== ''; ) {
    const head = headOf(rest, WIDTH);
    const line = /\S/.test(rest.charAt(head.length)) ? head.replace(/ \S*$/, '') : head;
    lines.push(line);
    rest = rest.slice(line.length).trimStart();
  }
  return lines.join('\n');
}
