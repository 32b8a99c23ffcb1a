import type { Word, WordPart } from 'unbash';

/** A word of a command, as far as it can be known without running the line. */
export interface ShellWord {
  /** The word without its quotes. What the shell would expand is as it is written. */
  readonly text: string;
  /** What it becomes: its `text`, `one` unknown word, the `names` that globs and braces give, or `any` words at all. */
  readonly becomes: 'text' | 'one' | 'names' | 'any';
  /** What each of those words is known to begin with. */
  readonly start: string;
  /** What each of those words is known to end with. */
  readonly end: string;
}

/** Words that only a run would tell. */
export const ANY_WORDS: ShellWord = { text: '', becomes: 'any', start: '', end: '' };

export function knownWord(text: string): ShellWord {
  return { text, becomes: 'text', start: text, end: text };
}

export function isKnown(word: ShellWord): boolean {
  return word.becomes === 'text';
}

/** Whether the shell may turn a word into this text. */
export function mayBe(word: ShellWord, text: string): boolean {
  return isKnown(word) ? word.text === text : text.startsWith(word.start) && text.endsWith(word.end);
}

export function shellWordOf({ value: text, parts = [] }: Pick<Word, 'value' | 'parts'>): ShellWord {
  const pieces = parts.flatMap((part) => piecesOf(part, false));
  const has = (kind: ShellWord['becomes']): boolean => pieces.some(({ becomes }) => becomes === kind);
  if (has('any')) return { ...ANY_WORDS, text };
  if (pieces.every(isKnown)) return knownWord(text);
  const texts = pieces.map((piece) => (isKnown(piece) ? piece.text : null));
  const [start, end] = [texts.slice(0, texts.indexOf(null)), texts.slice(texts.lastIndexOf(null) + 1)];
  if (has('one') && has('names')) return { ...ANY_WORDS, text };
  return { text, becomes: has('one') ? 'one' : 'names', start: start.join(''), end: end.join('') };
}

function piecesOf(part: WordPart, isQuoted: boolean): ShellWord[] {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return [knownWord(part.value)];
    case 'DoubleQuoted':
    case 'LocaleString':
      return part.parts.flatMap((inner) => piecesOf(inner, true));
    case 'Glob':
    case 'BraceExpansion':
      return [{ ...ANY_WORDS, becomes: /[$`]/.test(part.text) ? 'any' : 'names' }];
    case 'ProcessSubstitution':
      return [knownWord('/dev/fd/'), { ...ANY_WORDS, becomes: 'one' }];
    default: {
      // `"$@"` and `"${list[@]}"` are many words, though they are quoted.
      const isList = part.type !== 'CommandExpansion' && /[@!]/.test(part.text);
      return [{ ...ANY_WORDS, becomes: isQuoted && !isList ? 'one' : 'any' }];
    }
  }
}
