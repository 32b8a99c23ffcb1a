// Each function takes the index at which some JSON starts in UTF-8 bytes, and gives the index after it, or -1 if it is
// not valid. Byte codes are literal: a bundler turns a module's constants into variables, which slows these loops.

/** Passes over a string, from its opening quote. Most of the time goes here, so it tests four bytes at once. */
export function skipString(view: DataView, start: number, end: number): number {
  for (let index = start + 1; index < end; ) {
    if (index + 4 <= end) {
      const word = view.getInt32(index, true);
      // The top bit is set in the first byte that is a control character, a quote or a backslash.
      const marks = (((word ^ 0x02020202) - 0x21212121) | ((word ^ 0x5c5c5c5c) - 0x01010101)) & ~word & 0x80808080;
      if (marks === 0) {
        index += 4;
        continue;
      }
      index += (31 - Math.clz32(marks & -marks)) >> 3;
    }
    const byte = view.getUint8(index);
    if (byte === 0x22) return index + 1;
    if (byte < 0x20) return -1;
    index = byte === 0x5c ? skipEscape(view, index, end) : index + 1;
  }
  return -1;
}

/** Passes over `true`, `false`, `null` or a number. */
export function skipLiteral(view: DataView, start: number, end: number): number {
  const word = start + 4 < end ? view.getInt32(start, true) : 0;
  // "true", "null" and "fals", as little-endian words.
  if (word === 0x65757274 || word === 0x6c6c756e) return start + 4;
  if (word === 0x736c6166) return view.getUint8(start + 4) === 0x65 ? start + 5 : -1;
  let index = start;
  while (index < end && isDigit(view.getUint8(index))) index++;
  const isCount = index === start + 1 || (index > start && view.getUint8(start) !== 0x30);
  return isCount && index < end && !isInNumber(view.getUint8(index)) ? index : skipAnyNumber(view, start, end);
}

/** Gives `end` for an invalid escape, which leaves its string unclosed. */
function skipEscape(view: DataView, start: number, end: number): number {
  const letter = start + 1 < end ? view.getUint8(start + 1) : 0;
  if (letter === 0x6e || letter === 0x22 || letter === 0x5c || letter === 0x74) return start + 2;
  const text = textOf(view, start + 1, Math.min(start + 6, end));
  return /^([/bfr]|u[\da-fA-F]{4})/.test(text) ? start + 2 : end;
}

function skipAnyNumber(view: DataView, start: number, end: number): number {
  let index = start;
  while (index < end && isInNumber(view.getUint8(index))) index++;
  return /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/.test(textOf(view, start, index)) ? index : -1;
}

function textOf(view: DataView, start: number, end: number): string {
  let text = '';
  for (let index = start; index < end; index++) text += String.fromCharCode(view.getUint8(index));
  return text;
}

/** Whether a byte is one of 0 to 9. */
export function isDigit(byte: number): boolean {
  return byte >= 0x30 && byte <= 0x39;
}

/** A digit, a sign, a point or an exponent's `e`. */
function isInNumber(byte: number): boolean {
  return isDigit(byte) || byte === 0x2b || byte === 0x2d || byte === 0x2e || (byte | 0x20) === 0x65;
}
