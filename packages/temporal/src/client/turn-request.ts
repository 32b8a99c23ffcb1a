import { randomUUID } from 'node:crypto';
import type { JsonObject } from '@activecli/events';
import { isObject } from '@activecli/events/wire';
import { type PermissionModeInput, type SendOptions, SpawnOptions } from '@activecli/session';
import { checkOptions, invalidOption, type OptionRule, optionRules } from '@activecli/session/adapter';
import { FORMAT_VERSION, type TurnRequest } from '../messages.js';

/** Half of Temporal's limit for a payload. A message past that limit would stall its workflow. */
const MAX_MESSAGE_BYTES = 1024 * 1024;

/** What `Conversation.send` takes beside the text. */
export interface PromptOptions extends Pick<SendOptions, 'images' | 'literal'> {
  /** The JSON Schema that this turn's `structuredOutput` must fit. */
  readonly output?: JsonObject;
  /** The mode of this turn. Default: the one that the worker's `setUp` gives. */
  readonly permissionMode?: PermissionModeInput;
  /** The model of this turn. Default: the one that the worker's `setUp` gives. */
  readonly model?: string;
}

const RULES: Readonly<Record<keyof PromptOptions, OptionRule>> = {
  images: ['an array of images', (images) => Array.isArray(images) && images.every(isObject)],
  literal: optionRules.flag,
  output: [
    "a JSON Schema in plain JSON, since a library's schema can't be sent to a worker",
    (output) => isObject(output) && !('~standard' in output),
  ],
  // `SpawnOptions` checks these two.
  permissionMode: optionRules.any,
  model: optionRules.any,
};

/** Checks what can't travel as JSON, or is plainly wrong. The worker's `Command` checks the rest. */
export function toTurnRequest(
  text: string,
  options: PromptOptions,
  { heartbeatTimeoutMs, taskQueue }: Pick<TurnRequest, 'heartbeatTimeoutMs' | 'taskQueue'>,
): TurnRequest {
  checkOptions('send', options, RULES);
  const { images, literal, output, permissionMode, model } = options;
  if (typeof text !== 'string' || (text.trim() === '' && !images?.length)) {
    throw invalidOption('A prompt needs some text or an image.');
  }
  const checked = new SpawnOptions({ permissionMode, model });
  const request = {
    version: FORMAT_VERSION,
    turnId: randomUUID(),
    text,
    images: images?.map(({ mediaType, data }) => ({
      mediaType,
      data: data instanceof Uint8Array ? Buffer.from(data).toString('base64') : data,
    })),
    literal,
    output,
    permissionMode: checked.permissionMode?.name,
    model: checked.model ?? undefined,
    heartbeatTimeoutMs,
    taskQueue,
  };
  checkSize('prompt', request);
  return request;
}

/** @throws `invalid_option` for a message that is too large to send through Temporal. */
export function checkSize(subject: string, message: object): void {
  const bytes = Buffer.byteLength(JSON.stringify(message));
  if (bytes <= MAX_MESSAGE_BYTES) return;
  throw invalidOption(
    `The ${subject} takes ${bytes} bytes, and the limit is 1 MiB. Put large content in the workspace.`,
  );
}
