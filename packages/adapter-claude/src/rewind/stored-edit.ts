import type { JsonObject } from '@activecli/events';
import { asNumber, asObjects, asString, asStrings } from '@activecli/events/wire';

/** What a file holds: its bytes, `null` if there is no such file, or `undefined` if that is not known. */
export type Content = Buffer | null | undefined;

const CURLY_QUOTES = /[‘’“”]/;
/** How much of a file the CLI looks at to choose its line endings. */
const ENDINGS_SAMPLE = 4096;

/** The file that a row's `toolUseResult` tells of an edit to; `null` for any other result. */
export function editedPathOf(result: JsonObject): string | null {
  const isEdit = result.structuredPatch !== undefined || Boolean(result.updated_file);
  return isEdit ? asString(result.filePath ?? result.notebook_path) : null;
}

/** What the edit found. The CLI leaves that out for a large file. */
export function contentFoundBy(result: JsonObject): Content {
  const original = asString(result.originalFile ?? result.original_file);
  if (result.type === 'create' || (result.oldString === '' && !original)) return null;
  return original === null ? undefined : Buffer.from(original);
}

/** What the edit makes of a content. It is unknown if the edit shows that it found something else. */
export function replay(result: JsonObject, before: Content): Content {
  if (before === undefined) return undefined;
  const encoding = encodingOf(before);
  const raw = before?.toString(encoding) ?? '';
  const text = withLineFeeds(raw);
  const original = asString(result.originalFile ?? result.original_file);
  if (original !== null && withoutMark(withLineFeeds(original)) !== withoutMark(text)) return undefined;

  const written = asString(result.content);
  if (written !== null) {
    const isFound = original !== null || (result.type === 'create' ? text === '' : isUndoneTo(text, written, result));
    return isFound ? Buffer.from(written, encoding) : undefined;
  }
  const after = asString(result.updated_file) ?? replaceIn(text, result);
  if (after === null) return undefined;
  return Buffer.from(prefersCrlf(raw) ? withLineFeeds(after).replaceAll('\n', '\r\n') : after, encoding);
}

function replaceIn(text: string, result: JsonObject): string | null {
  const [old, replacement] = [asString(result.oldString), asString(result.newString)];
  if (old === null || replacement === null || !text.includes(old)) return null;
  if (old === '') return text.trim() === '' ? replacement : null;
  // Deleting a whole line takes its line feed too.
  const target = replacement === '' && !old.endsWith('\n') && text.includes(`${old}\n`) ? `${old}\n` : old;
  const replaced = text[result.replaceAll === true ? 'replaceAll' : 'replace'](target, () => replacement);
  return CURLY_QUOTES.test(old) ? withQuotesOfPatch(replaced, result) : replaced;
}

/** Where the old text has curly quotes the CLI may curl the new text's, which only the patch shows. */
function withQuotesOfPatch(text: string, result: JsonObject): string {
  const lines = text.split('\n');
  for (const hunk of asObjects(result.structuredPatch)) {
    for (const [offset, shown] of sideOf(hunk, '+').entries()) {
      const index = startOf(hunk) + offset;
      const quotes = shown.match(/['"‘’“”]/g) ?? [];
      lines[index] &&= lines[index].replace(/['"‘’“”]/g, (quote) => quotes.shift() ?? quote);
    }
  }
  return lines.join('\n');
}

/** Whether the patch of a write, taken back, leads to a text. */
function isUndoneTo(text: string, written: string, result: JsonObject): boolean {
  const hunks = asObjects(result.structuredPatch);
  const lines = patchLinesOf(withLineFeeds(written));
  const pieces: string[][] = [];
  let next = 0;
  for (const hunk of hunks) {
    pieces.push(lines.slice(next, startOf(hunk)), sideOf(hunk, '-'));
    next = startOf(hunk) + sideOf(hunk, '+').length;
  }
  return (
    withoutMark([...pieces.flat(), ...lines.slice(next)].join('\n')) === withoutMark(patchLinesOf(text).join('\n'))
  );
}

/** A patch shows each leading tab as two spaces. */
function patchLinesOf(text: string): string[] {
  const shown = text.replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length));
  return shown === '' ? [] : shown.replace(/\n$/, '').split('\n');
}

function sideOf(hunk: JsonObject, sign: '+' | '-'): string[] {
  const lines = asStrings(hunk.lines).filter((line) => line[0] === sign || line[0] === ' ');
  return lines.map((line) => line.slice(1).replace(/\r$/, ''));
}

function startOf(hunk: JsonObject): number {
  return Math.max(0, (asNumber(hunk.newStart) ?? 1) - 1);
}

/** Which of such a file's line endings an edit keeps differs by release, so a replay gives only its text. */
export function hasMixedEndings(content: Content): boolean {
  const text = content ? content.toString(encodingOf(content)) : '';
  return text.includes('\r\n') && /(?<!\r)\n/.test(text);
}

/** A content without its carriage returns. */
export function textOf(content: Buffer): Buffer {
  return Buffer.from(withLineFeeds(content.toString(encodingOf(content))));
}

function encodingOf(content: Buffer | null): 'utf16le' | 'utf8' {
  return content?.[0] === 0xff && content[1] === 0xfe ? 'utf16le' : 'utf8';
}

function prefersCrlf(text: string): boolean {
  const endings = text.slice(0, ENDINGS_SAMPLE).match(/\r?\n/g) ?? [];
  return endings.filter((ending) => ending === '\r\n').length * 2 > endings.length;
}

function withLineFeeds(text: string): string {
  return text.replaceAll('\r\n', '\n');
}

function withoutMark(text: string): string {
  return text.replace(/^\uFEFF/, '');
}
