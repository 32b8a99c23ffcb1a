import type { JsonObject } from '@activecli/events';
import { isObject, type OptionRules, optionRules } from '@activecli/events/wire';
import { invalidOption } from '../errors.js';
import { inertText } from './inert-text.js';
import { type OutputSchema, toJsonSchema } from './output-schema.js';

/** An image to send with a prompt. */
export interface PromptImage {
  /** The image's media type, such as `image/png`. */
  readonly mediaType: string;
  /** The file's bytes, or those bytes in base64. */
  readonly data: Uint8Array | string;
}

/** What `send` takes beside the text. */
export interface SendOptions {
  /** Images to send with the prompt's text. */
  readonly images?: readonly PromptImage[];
  /**
   * By default a mention such as `@/path` stays text, and a leading `/name` runs only a skill, a user's own command or a
   * harmless one. `true` runs none. `false` lets the CLI act on all of it, so keep that for text of your own.
   */
  readonly literal?: boolean;
  /** Aborting it ends this turn as `interrupted`, whether it is running or still queued. */
  readonly signal?: AbortSignal;
  /** The shape of this turn's `structuredOutput`. A turn that ends without one that fits rejects. */
  readonly output?: OutputSchema;
}

/** A checked prompt, as an adapter gets it. */
export interface Prompt {
  /** A UUID, which is the id of the prompt's update. Give it to the CLI where its protocol has room for one. */
  readonly id: string;
  /** The prompt's text. */
  readonly text: string;
  /** The images that came with the prompt; empty if there are none. */
  readonly images: readonly {
    /** The image's media type, such as `image/png`. */
    readonly mediaType: string;
    /** The image's bytes, in base64. */
    readonly base64: string;
  }[];
  /** Whether the CLI must be kept from acting on `@/path` mentions and `/commands` in the text. */
  readonly literal: boolean;
  /** Set on a literal prompt that begins like a command, and may run as one. The kit's `asCommand` decides that. */
  readonly command?: {
    /** The first word, with its `/` or `$`. */
    readonly name: string;
    /** The text after it, trimmed. */
    readonly rest: string;
  };
  /** The JSON Schema that this turn's structured output must fit, if it has one. */
  readonly outputSchema?: JsonObject;
}

/** Text with none of these signs gives a CLI nothing to act on, so an adapter that lacks `literal` can still send it. */
const SIGNS = /^\s*[/!]|[@$]/;

export const SEND_RULES: OptionRules<SendOptions> = {
  images: optionRules.array,
  literal: optionRules.flag,
  signal: optionRules.signal,
  output: ['a JSON Schema or a Standard Schema', (value) => isObject(value) || typeof value === 'function'],
};

/** Takes options that have passed {@link SEND_RULES}. */
export function toPrompt(text: string, { images = [], literal, output }: SendOptions): Prompt {
  if (typeof text !== 'string') throw invalidOption(`A prompt must be a string, not ${typeof text}.`);
  if (text.trim() === '' && images.length === 0)
    throw invalidOption('The prompt is empty. Send some text or an image.');
  const prompt = { id: crypto.randomUUID(), text, images: images.map(encodeImage), ...signsOf(text, literal) };
  return output === undefined ? prompt : { ...prompt, outputSchema: toJsonSchema('output', output) };
}

/**
 * The prompt to send. If it begins with a command that `mayRun` accepts, it is no longer literal, and the text after the
 * command is inert. Otherwise it is the same prompt.
 */
export function asCommand(prompt: Prompt, mayRun: (name: string, rest: string) => boolean): Prompt {
  const { command, ...plain } = prompt;
  if (command === undefined || !mayRun(command.name, command.rest)) return prompt;
  return { ...plain, text: inertText(prompt.text), literal: false };
}

function signsOf(text: string, literal: boolean | undefined): Pick<Prompt, 'literal' | 'command'> {
  if (literal !== undefined) return { literal };
  const name = /^[/$]\S+/.exec(text)?.[0];
  if (name === undefined) return { literal: SIGNS.test(text) };
  return { literal: true, command: { name, rest: text.slice(name.length).trim() } };
}

function encodeImage(image: PromptImage): Prompt['images'][number] {
  if (!isObject(image) || typeof image.mediaType !== 'string' || !image.mediaType.startsWith('image/')) {
    throw invalidOption('An image needs a mediaType such as "image/png".');
  }
  const { mediaType, data } = image;
  const base64 = data instanceof Uint8Array ? Buffer.from(data).toString('base64') : data;
  if (typeof base64 !== 'string' || base64 === '' || /[^A-Za-z0-9+/=\s]/.test(base64)) {
    throw invalidOption("An image's data must be its bytes or their base64, not a path or a URL.");
  }
  return { mediaType, base64: base64.replace(/\s/g, '') };
}
