import type { Output } from '../../terminal/screen.js';
import { alignColumns, clip, formatCount, makeSafe } from '../../terminal/text.js';
import { cellsOf, formatShortCount, notesOn, type Report } from './report.js';

const WIDTH = 80;
/** The other commands take so much of a conversation's id in place of the whole. */
const SHORT_ID_LENGTH = 14;

/** Prints the report within 80 columns. Counts are rounded, and then keys are cut, only as far as that needs. */
export function printTable(report: Report, output: Output): void {
  const exact = fit(cellsOf(report, formatCount), report, report.by === 'session' ? SHORT_ID_LENGTH : Infinity);
  const lines = exact.every((line) => line.length <= WIDTH) ? exact : fit(narrowCellsOf(report), report, 1);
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

/** The aligned lines, with keys cut to the room that the figures leave, but to no less than `leastKeyLength`. */
function fit(cells: readonly string[][], { by }: Report, leastKeyLength: number): string[] {
  const figures =
    alignColumns(
      cells.map((row) => row.slice(1)),
      0,
    ).at(-1) ?? '';
  const length = Math.max(leastKeyLength, WIDTH - figures.length - 2);
  // The end of a path says the most.
  const shorten = (key: string): string =>
    by === 'project' && key.length > length
      ? `…${key.slice(1 - length).replace(/^[\udc00-\udfff]/, '')}`
      : clip(key, length);
  return alignColumns(
    cells.map(([key = '', ...counts]) => [shorten(makeSafe(key)), ...counts]),
    1,
  );
}

function wrap(text: string): string {
  return (text.match(new RegExp(`\\S.{0,${WIDTH - 1}}(?=\\s|$)|\\S{${WIDTH}}`, 'g')) ?? []).join('\n');
}
