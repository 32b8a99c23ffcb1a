import type { JsonObject } from '@activecli/events';
import { asObject } from '@activecli/events/wire';
import { ActiveCliError, type Prompt } from '@activecli/session';
import type { AgentProfile } from '../agent-profile.js';

/** The content blocks of a prompt. @throws `unsupported` */
export function contentOf(prompt: Prompt, profile: AgentProfile, capabilities: JsonObject): JsonObject[] {
  const { images } = prompt;
  if (images.length > 0 && asObject(capabilities.promptCapabilities).image !== true) {
    throw new ActiveCliError('unsupported', `${profile.name} takes no images. Send the prompt without them.`);
  }
  const text = prompt.literal ? defused(prompt.text, profile) : prompt.text;
  return [
    ...(text.trim() === '' ? [] : [{ type: 'text', text }]),
    ...images.map(({ mediaType, base64 }) => ({ type: 'image', mimeType: mediaType, data: base64 })),
  ];
}

/** The protocol has no literal text. A command counts only at the start of a prompt, but a mention counts anywhere. */
function defused(text: string, { name, ignoresMentions }: AgentProfile): string {
  if (!ignoresMentions && /(^|\s)@\S/.test(text)) {
    const message = `${name} may read a file that the prompt mentions with @, so it can't be sent as literal. Remove the mention.`;
    throw new ActiveCliError('unsupported', message);
  }
  return /^\s*[/$]/.test(text) ? `Message:\n${text}` : text;
}
