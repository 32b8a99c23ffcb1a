import type { JsonObject, Update } from '@activecli/events';
import { asObject } from '@activecli/events/wire';
import { ActiveCliError, type Prompt } from '@activecli/session';
import { inertText } from '@activecli/session/adapter';
import type { AgentProfile } from '../agent-profile.js';

const LIKE_COMMAND = /^\s*[/$]/;
const LEAD_IN = 'Message:\n';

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

/** A stored prompt without the line that `defused` put in front. */
export function asTyped(update: Update): Update {
  if (update.type !== 'prompt' || !update.text.startsWith(LEAD_IN)) return update;
  const text = update.text.slice(LEAD_IN.length);
  return LIKE_COMMAND.test(text) ? { ...update, text } : update;
}

/** The protocol has no literal text. A command counts only at the start of a prompt, but a mention counts anywhere. */
function defused(text: string, { ignoresMentions }: AgentProfile): string {
  const inert = ignoresMentions ? text : inertText(text);
  return LIKE_COMMAND.test(inert) ? LEAD_IN + inert : inert;
}
