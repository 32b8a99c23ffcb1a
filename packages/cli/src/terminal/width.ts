import { createRequire } from 'node:module';

/** Text in which each character counts as one column. */
const NARROW = /^[\t\n -~…]*$/;
/** No real character has more code units. It bounds the work on a long text. */
const MAX_CHARACTER_LENGTH = 32;

// Each is made on first use, since most tables need neither, and `string-width` takes some 70 ms of CPU to load.
let stringWidth: ((text: string) => number) | undefined;
let segmenter: Intl.Segmenter | undefined;

/** How many columns of a terminal the text takes. */
export function widthOf(text: string): number {
  if (NARROW.test(text)) return text.length;
  stringWidth ??= (createRequire(import.meta.url)('string-width') as typeof import('string-width')).default;
  return stringWidth(text);
}

/** The longest start of the text that fits in so many columns. No character is split. */
export function headOf(text: string, width: number): string {
  if (width === Infinity) return text;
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
  if (NARROW.test(text)) return yield* text;
  segmenter ??= new Intl.Segmenter();
  for (const { segment } of segmenter.segment(text)) yield segment;
}

function takeColumns(characters: Iterable<string>, width: number): string[] {
  const taken: string[] = [];
  let used = 0;
  for (const character of characters) {
    // A control character has no width, but is spelled out when it is printed.
    used += widthOf(character) || 1;
    if (used > width) break;
    taken.push(character);
  }
  return taken;
}
