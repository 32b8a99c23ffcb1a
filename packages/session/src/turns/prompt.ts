import type { JsonObject } from '@activecli/events';
import { isObject } from '@activecli/events/wire';
import { ActiveCliError } from '../errors.js';
import { type OutputSchema, toJsonSchema } from './output-schema.js';
import { inertText } from './inert-text.js';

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

export function toPrompt(text: string, options: SendOptions): Prompt {
  const { images = [], literal, signal, output, ...rest } = checkedOptions(options);
  const [unknown] = Object.keys(rest);
  if (unknown !== undefined)
    throw invalid(`send has no option "${unknown}". It takes images, literal, output and signal.`);
  if (typeof text !== 'string') throw invalid(`A prompt must be a string, not ${typeof text}.`);
  if (!Array.isArray(images)) throw invalid('images must be an array.');
  if (literal !== undefined && typeof literal !== 'boolean') throw invalid('literal must be true or false.');
  if (signal !== undefined && typeof signal?.addEventListener !== 'function') {
    throw invalid('signal must be an AbortSignal.');
  }
  if (text.trim() === '' && images.length === 0) throw invalid('The prompt is empty. Send some text or an image.');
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

/** @throws `invalid_option` unless a method's options are an object. */
export function checkedOptions<T>(options: T): T {
  if (!isObject(options)) throw invalid('The options must be an object, or be left out.');
  return options;
}

function encodeImage(image: PromptImage): Prompt['images'][number] {
  if (!isObject(image) || typeof image.mediaType !== 'string' || !image.mediaType.startsWith('image/')) {
    throw invalid('An image needs a mediaType such as "image/png".');
  }
  const { mediaType, data } = image;
  const base64 = data instanceof Uint8Array ? Buffer.from(data).toString('base64') : data;
  if (typeof base64 !== 'string' || base64 === '' || /[^A-Za-z0-9+/=\s]/.test(base64)) {
    throw invalid("An image's data must be its bytes or their base64, not a path or a URL.");
  }
  return { mediaType, base64: base64.replace(/\s/g, '') };
}

function invalid(message: string): ActiveCliError {
  return new ActiveCliError('invalid_option', message);
}
