import type { JsonObject } from '@activecli/events';
import { asObjects } from '@activecli/events/wire';
import type { Prompt } from '@activecli/session';
import type { JsonRpc } from '@activecli/session/adapter';

/** Shows as nothing, and keeps Codex from taking what follows for a name. */
const WORD_JOINER = '\u2060';

/** The sign of a linked mention, such as `[$name](path)`, which Codex follows whatever the name is. */
const LINK_SIGN = /(?<=\[)[$@](?=[\w:-]+\]\s*\()/g;

/** A prompt as `turn/start` and `turn/steer` take it. */
export async function inputOf({ id, text, images, literal, command }: Prompt, rpc: JsonRpc): Promise<JsonObject> {
  // Its only commands are skills.
  const skill = /^\$[\w:-]+$/.exec(command?.name ?? '')?.[0] ?? '';
  const sent = literal ? skill + (await withoutMentions(text.slice(skill.length), rpc)) : text;
  const pictures = images.map(({ mediaType, base64 }) => ({
    type: 'image',
    url: `data:${mediaType};base64,${base64}`,
  }));
  const texts = text === '' ? [] : [{ type: 'text', text: sent }];
  return { clientUserMessageId: id, input: [...texts, ...pictures] };
}

/** Codex reads no `@file` and no `/command`, but it does send the file of a skill that the text names as `$name`. */
async function withoutMentions(text: string, rpc: JsonRpc): Promise<string> {
  const unlinked = text.replace(LINK_SIGN, `$&${WORD_JOINER}`);
  if (!unlinked.includes('$')) return unlinked;
  const { data } = await rpc.request('skills/list', { forceReload: true });
  const names = asObjects(data).flatMap(({ skills }) => asObjects(skills).map(({ name }) => String(name)));
  return names.reduce((result, name) => result.replaceAll(`$${name}`, () => `$${WORD_JOINER}${name}`), unlinked);
}
