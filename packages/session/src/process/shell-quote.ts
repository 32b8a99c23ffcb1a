/** Any text as one word of a POSIX shell. */
export function quote(text: string): string {
  if (text.includes('\0')) throw new TypeError('An argument or a path holds a NUL.');
  return `'${text.replaceAll("'", `'\\''`)}'`;
}
