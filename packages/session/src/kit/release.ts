/** The first release number in a text, such as `1.2.3`; `null` if it has none. */
export function releaseIn(text: unknown): string | null {
  return typeof text === 'string' ? (/(?<!\d)\d+\.\d+\.\d+/.exec(text)?.[0] ?? null) : null;
}

/** Whether a release number is the lowest one or a later one. */
export function isAtLeast(release: string, lowest: string): boolean {
  return sortable(release) >= sortable(lowest);
}

/** `localeCompare` would do, but loading its collator adds 10 ms to a host's first start. */
function sortable(release: string): string {
  return release.replace(/\d+/g, (part) => part.padStart(9, '0'));
}
