import { isObject, type JsonObject } from '../json.js';

/** The blocks of one type in a message's `content`. */
export function blocksOf(content: unknown, type: string): JsonObject[] {
  return Array.isArray(content) ? content.filter((block: unknown) => isObject(block) && block.type === type) : [];
}

/** The text of a `content` that is either a bare string or blocks. */
export function textOf(content: unknown, separator: string): string {
  if (typeof content === 'string') return content;
  return blocksOf(content, 'text')
    .map((block) => block.text)
    .filter((text) => typeof text === 'string')
    .join(separator);
}
