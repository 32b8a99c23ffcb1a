import type { JsonObject } from '@activecli/events';
import type { Prompt } from '@activecli/session';
import type { ClaudeVersion } from '../versions.js';

type Content = Pick<Prompt, 'text' | 'images' | 'literal'>;

/** The line that gives the CLI a prompt, without its `uuid`. */
export function userMessage(prompt: Content, version: ClaudeVersion): JsonObject {
  // An older release looks for mentions and commands in the last block alone, and drops that block if it is empty.
  const needsLastBlock = prompt.literal && !version.has('literalPrompts');
  const isPlain = prompt.images.length === 0 && !needsLastBlock;
  const content = isPlain
    ? prompt.text
    : [...blocksOf(prompt), ...(needsLastBlock ? [{ type: 'text', text: '' }] : [])];
  const message = { role: 'user', content };
  return { type: 'user', message, ...(prompt.literal && { client_composed: true }) };
}

function blocksOf({ text, images }: Content): JsonObject[] {
  return [
    ...images.map(({ mediaType, base64 }) => ({
      type: 'image',
      source: { type: 'base64', media_type: mediaType, data: base64 },
    })),
    ...(text.trim() === '' ? [] : [{ type: 'text', text }]),
  ];
}
