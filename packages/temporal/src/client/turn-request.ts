import { randomUUID } from 'node:crypto';
import type { JsonObject } from '@activecli/events';
import { isObject } from '@activecli/events/wire';
import { ActiveCliError, type PermissionModeInput, type SendOptions, SpawnOptions } from '@activecli/session';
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

/** Checks what can't travel as JSON, or is plainly wrong. The worker's `Command` checks the rest. */
export function toTurnRequest(
  text: string,
  options: PromptOptions,
  { heartbeatTimeoutMs, taskQueue }: Pick<TurnRequest, 'heartbeatTimeoutMs' | 'taskQueue'>,
): TurnRequest {
  if (!isObject(options as unknown)) throw invalid('The options must be an object, or be left out.');
  const { images = [], literal, output, permissionMode, model, ...rest } = options;
  const [unknown] = Object.keys(rest);
  if (unknown !== undefined) {
    throw invalid(`send has no option "${unknown}". It takes images, literal, output, permissionMode and model.`);
  }
  if (!Array.isArray(images) || !images.every(isObject)) throw invalid('images must be an array of images.');
  if (typeof text !== 'string' || (text.trim() === '' && images.length === 0)) {
    throw invalid('A prompt needs some text or an image.');
  }
  if (output !== undefined && (!isObject(output) || '~standard' in output)) {
    throw invalid("output must be a JSON Schema in plain JSON, since a library's schema can't be sent to a worker.");
  }
  const checked = new SpawnOptions({ permissionMode, model });
  const request = {
    version: FORMAT_VERSION,
    turnId: randomUUID(),
    text,
    images: options.images?.map(({ mediaType, data }) => ({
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
  throw invalid(`The ${subject} takes ${bytes} bytes, and the limit is 1 MiB. Put large content in the workspace.`);
}

export function invalid(message: string): ActiveCliError {
  return new ActiveCliError('invalid_option', message);
}
