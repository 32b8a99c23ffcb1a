/** The index of the quote that closes the string which opens at `start`, or else the text's length. */
export function findStringEnd(text: string, start: number): number {
  let index = start;
  do index = text.indexOf('"', index + 1);
  while (index !== -1 && isEscaped(text, index));
  return index === -1 ? text.length : index;
}

/** Whether a backslash escapes the character at an index. */
export function isEscaped(text: string, index: number): boolean {
  let start = index;
  while (text[start - 1] === '\\') start--;
  return (index - start) % 2 === 1;
}
