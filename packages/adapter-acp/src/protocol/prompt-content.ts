import type { JsonObject } from '@activecli/events';
import { asObject } from '@activecli/events/wire';
import type { Prompt } from '@activecli/session';
import { literalText, refuseImages } from '@activecli/session/adapter';
import type { AgentProfile } from '../agent-profile.js';

/** The content blocks of a prompt. @throws `unsupported` */
export function contentOf(prompt: Prompt, profile: AgentProfile, capabilities: JsonObject): JsonObject[] {
  if (asObject(capabilities.promptCapabilities).image !== true) refuseImages(profile.name, prompt);
  const text = prompt.literal ? literalText(prompt.text, profile.ignoresMentions) : prompt.text;
  return [
    ...(text.trim() === '' ? [] : [{ type: 'text', text }]),
    ...prompt.images.map(({ mediaType, base64 }) => ({ type: 'image', mimeType: mediaType, data: base64 })),
  ];
}
