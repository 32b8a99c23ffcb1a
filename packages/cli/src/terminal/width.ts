import { createRequire } from 'node:module';

/** Text in which each character counts as one column. */
const NARROW = /^[\t\n -~…]*$/;
/** The letters and punctuation of the commonest scripts. None joins the character before it. */
const PLAIN =
  '\\t\\n -~\\xc0-\\u02af\\u0391-\\u0481\\u2010-\\u2027\\u3001-\\u3029\\u3041-\\u3096\\u30a1-\\u30fc\\u4e00-\\u9fff\\uac00-\\ud7a3';
/** Plain characters that nothing joins, or else a run of others with the one that they may join. */
const RUN = new RegExp(`([${PLAIN}]+)(?![^${PLAIN}])|[${PLAIN}]?[^${PLAIN}]+`, 'g');
/** No real character has more code units. It bounds the work on a long text. */
const MAX_CHARACTER_LENGTH = 32;

// Each is made on first use, since most tables need neither, and `string-width` takes some 70 ms of CPU to load.
let stringWidth: ((text: string) => number) | undefined;
let segmenter: Intl.Segmenter | undefined;
/** By character. Both of those are slow, and a list has thousands of titles. */
const widths = new Map<string, number>();

/** How many columns of a terminal the text takes. */
export function widthOf(text: string): number {
  if (NARROW.test(text)) return text.length;
  let width = 0;
  for (const character of charactersOf(text)) width += widthOfCharacter(character);
  return width;
}

function widthOfCharacter(character: string): number {
  let width = widths.get(character);
  if (width === undefined) {
    stringWidth ??= (createRequire(import.meta.url)('string-width') as typeof import('string-width')).default;
    width = stringWidth(character);
    widths.set(character, width);
  }
  return width;
}

/** The longest start of the text that fits in so many columns. No character is split. */
export function headOf(text: string, width: number): string {
  if (width === Infinity) return text;
  // One character more is looked at, since a mark joins the one before it.
  if (NARROW.test(text.slice(0, width + 1))) return text.slice(0, width);
  return takeColumns(charactersOf(text.slice(0, width * MAX_CHARACTER_LENGTH)), width).join('');
}

/** The longest end of the text that fits in so many columns. No character is split. */
export function tailOf(text: string, width: number): string {
  if (width === Infinity) return text;
  const characters = [...charactersOf(text.slice(-width * MAX_CHARACTER_LENGTH))];
  return takeColumns(characters.reverse(), width).reverse().join('');
}

/** Characters as a reader counts them: a letter with its marks is one, and so is a joined emoji. */
function* charactersOf(text: string): Generator<string> {
  for (const [run, plain] of text.matchAll(RUN)) {
    if (plain !== undefined) {
      yield* plain;
      continue;
    }
    segmenter ??= new Intl.Segmenter();
    for (const { segment } of segmenter.segment(run)) yield segment;
  }
}

function takeColumns(characters: Iterable<string>, width: number): string[] {
  const taken: string[] = [];
  let used = 0;
  for (const character of characters) {
    // A control character has no width, but is spelled out when it is printed.
    used += character.length === 1 && character <= '~' ? 1 : widthOfCharacter(character) || 1;
    if (used > width) break;
    taken.push(character);
  }
  return taken;
}
