import type { Output } from '../../terminal/screen.js';
import { alignColumns, clip, clipStart, formatCount, makeSafe } from '../../terminal/text.js';
import { headOf, widthOf } from '../../terminal/width.js';
import { cellsOf, formatShortCount, notesOn, type Report } from './report.js';

const WIDTH = 80;
/** The other commands take so much of a conversation's id in place of the whole. */
const SHORT_ID_LENGTH = 14;

/** Prints the report within 80 columns. Counts are rounded, and then keys are cut, only as far as that needs. */
export function printTable(report: Report, output: Output): void {
  const exact = fit(cellsOf(report, formatCount), report, report.by === 'session' ? SHORT_ID_LENGTH : Infinity);
  const lines = exact.every((line) => widthOf(line) <= WIDTH) ? exact : fit(narrowCellsOf(report), report, 1);
  for (const [index, line] of lines.entries()) {
    const isRow = index >= lines.length - 1 - report.rows.length && index < lines.length - 1;
    output.line(line, isRow ? undefined : 'bold');
  }
  output.line();
  for (const note of notesOn(report)) output.line(wrap(makeSafe(note)));
}

/** With rounded counts, and with headings of two words on two lines. */
function narrowCellsOf(report: Report): string[][] {
  const [headings = [], ...rows] = cellsOf(report, formatShortCount);
  const words = headings.map((heading) => heading.split(' '));
  return [words.map((each) => each.at(-2) ?? ''), words.map((each) => each.at(-1) ?? ''), ...rows];
}

/** The aligned lines, with keys cut to the room that the figures leave, but to no less than `leastKeyWidth`. */
function fit(cells: readonly string[][], { by }: Report, leastKeyWidth: number): string[] {
  const figures =
    alignColumns(
      cells.map((row) => row.slice(1)),
      0,
    ).at(-1) ?? '';
  const width = Math.max(leastKeyWidth, WIDTH - figures.length - 2);
  // The end of a path says the most.
  const shorten = by === 'project' ? clipStart : clip;
  return alignColumns(
    cells.map(([key = '', ...counts]) => [shorten(makeSafe(key), width), ...counts]),
    1,
  );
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
