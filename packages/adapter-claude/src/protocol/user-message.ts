import type { JsonObject } from '@activecli/events';
import type { Prompt } from '@activecli/session';

/** The line that gives the CLI a prompt. */
export function userMessage(prompt: Prompt): JsonObject {
  const message = { role: 'user', content: contentOf(prompt) };
  return { type: 'user', uuid: prompt.id, message, ...(prompt.literal && { client_composed: true }) };
}

function contentOf({ text, images }: Prompt): string | JsonObject[] {
  if (images.length === 0) return text;
  return [
    ...images.map(({ mediaType, base64 }) => ({
      type: 'image',
      source: { type: 'base64', media_type: mediaType, data: base64 },
    })),
    ...(text.trim() === '' ? [] : [{ type: 'text', text }]),
  ];
}
