import { findStringEnd, isEscaped } from '../json-string.js';

/** How far a search for the end of an object got. */
export interface ObjectEnd {
  /** The braces still open: 0 if the object closed. */
  readonly depth: number;
  /** The index after the closing brace, or the text's length. */
  readonly end: number;
}

/** Follows braces from `start`, with `depth` of them open already. `start` must be outside a string. */
export function findObjectEnd(text: string, start: number, depth: number): ObjectEnd {
  let open = depth;
  for (let index = start; index < text.length; index++) {
    const character = text[index];
    if (character === '"') {
      index = findStringEnd(text, index);
    } else if (character === '{') {
      open++;
    } else if (character === '}' && --open === 0) {
      return { depth: 0, end: index + 1 };
    }
  }
  return { depth: open, end: text.length };
}

/** The index of the brace that opens the object with which the text ends, or -1. What precedes it may be anything. */
export function findLastObjectStart(text: string): number {
  if (!text.endsWith('}')) return -1;
  let open = 0;
  let isInString = false;
  for (let index = text.length - 1; index >= 0; index--) {
    const character = text[index];
    if (character === '"' && !isEscaped(text, index)) isInString = !isInString;
    else if (isInString) continue;
    else if (character === '}') open++;
    else if (character === '{' && --open === 0) return index;
  }
  return -1;
}

/** How many brackets, braces and commas stand outside the text's strings. */
export function countMarks(text: string): number {
  let count = 0;
  for (let index = 0; index < text.length; index++) {
    const mark = text[index];
    if (mark === '"') index = findStringEnd(text, index);
    else if (mark === ',' || mark === '{' || mark === '}' || mark === '[' || mark === ']') count++;
  }
  return count;
}
