import { isObject, type JsonObject } from '../json.js';

/** The blocks of one type in a message's `content`. */
export function blocksOf(content: unknown, type: string): JsonObject[] {
  return Array.isArray(content) ? content.filter((block: unknown) => isObject(block) && block.type === type) : [];
}

/** The text of a `content` that is either a bare string or blocks. */
export function textOf(content: unknown, separator: string): string {
  if (typeof content === 'string') return content;
  let text: string | null = null;
  for (const block of blocksOf(content, 'text')) {
    if (typeof block.text === 'string') text = text === null ? block.text : text + separator + block.text;
  }
  return text ?? '';
}
