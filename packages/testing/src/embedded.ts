/** Packs a value into a word that survives any CLI's handling of a prompt. */
export function embed(tag: string, value: unknown): string {
  return `[${tag}:${Buffer.from(JSON.stringify(value)).toString('hex')}]`;
}

/** The last value with that tag in a text. */
export function extract<T>(tag: string, text: string): T | undefined {
  const packed = [...text.matchAll(new RegExp(`\\[${tag}:([0-9a-f]+)\\]`, 'g'))].at(-1)?.[1];
  return packed === undefined ? undefined : JSON.parse(Buffer.from(packed, 'hex').toString());
}
