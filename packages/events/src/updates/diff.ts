import { structuredPatch } from 'diff';
import { asNumber, asObjects, asStrings } from '../json.js';

// Comparing takes time that grows with the square of the changed lines. Past this many, all lines count as changed.
const MAX_CHANGED_LINES = 1000;

/** The hunks of a unified diff between two texts, with no file header. */
export function diffOf(before: string, after: string): string {
  const options = { context: 3, maxEditLength: MAX_CHANGED_LINES };
  const patch = before && after ? structuredPatch('', '', before, after, '', '', options) : undefined;
  if (patch !== undefined) return formatHunks(patch.hunks);
  const [removed, added] = [linesOf(before, '-'), linesOf(after, '+')];
  const hunk = { oldStart: 1, oldLines: removed.length, newStart: 1, newLines: added.length };
  return before === after ? '' : formatHunks([{ ...hunk, lines: [...removed, ...added] }]);
}

/** Unified text for hunks in the shape of the `diff` library, which Claude Code also stores. */
export function formatHunks(hunks: unknown): string {
  return asObjects(hunks)
    .map(({ oldStart, oldLines, newStart, newLines, lines }) => {
      const heading = `@@ -${rangeOf(oldStart, oldLines)} +${rangeOf(newStart, newLines)} @@`;
      return `${[heading, ...asStrings(lines)].join('\n')}\n`;
    })
    .join('');
}

/** An empty range is numbered by the line before it. */
function rangeOf(start: unknown, length: unknown): string {
  const [first, count] = [asNumber(start) ?? 1, asNumber(length) ?? 0];
  return `${count === 0 ? Math.max(0, first - 1) : first},${count}`;
}

function linesOf(text: string, sign: string): string[] {
  const lines = text.split('\n');
  if (lines.at(-1) === '') lines.pop();
  return lines.map((line) => sign + line);
}
