// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes start with the escape character
const COLOUR_CODE = /\x1b\[[\d;?]*[A-Za-z]/g;
// A time of day, after any date or job name and before any stream name; or seconds in brackets; or a Compose service.
// One space ends it, since the rest is a document's indentation.
const CI_PREFIX =
  /^(?:[^{}"]{0,200}?\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z| ?[+-]\d\d:?\d\d| UTC| [AP]M)?\]?:?(?: std(?:out|err) F| \d\d[OE])?|\[ *\d+\.\d+s?\]|[\w.-]+ +\|)[ \t]?/;

/** A line without what a terminal or a CI system added to it. Neither can be part of valid JSON. */
export function undecorate(line: string): string {
  return line.replace(COLOUR_CODE, '').replace(CI_PREFIX, '').trimEnd();
}
