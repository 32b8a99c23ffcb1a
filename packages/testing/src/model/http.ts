import type { ServerResponse } from 'node:http';
import type { JsonObject } from '@activecli/events';
import { asObjects, asString } from '@activecli/events/wire';
import type { ScriptStep } from './script.js';

export function sendJson(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

/** Fails a model call as the step says, with a body in the API's own shape. */
export function sendError(
  response: ServerResponse,
  { status = 500, error }: ScriptStep,
  bodyOf: (type: string, message: string) => JsonObject,
): void {
  sendJson(response, status, bodyOf(error?.type ?? 'api_error', error?.message ?? 'The script fails here.'));
}

/** Sends a whole stream of server-sent events. An event with a `type` is named after it, and a string is sent bare. */
export function sendEvents(response: ServerResponse, events: readonly (JsonObject | string)[]): void {
  const frameOf = (event: JsonObject | string): string => {
    if (typeof event === 'string') return `data: ${event}\n\n`;
    return `${event.type === undefined ? '' : `event: ${event.type}\n`}data: ${JSON.stringify(event)}\n\n`;
  };
  response.writeHead(200, { 'content-type': 'text/event-stream' }).end(events.map(frameOf).join(''));
}

/** The text of a message's content, which is a string or a list of parts. */
export function textOf(content: unknown): string {
  return (
    asString(content) ??
    asObjects(content)
      .map((part) => asString(part.text) ?? '')
      .join('\n')
  );
}

export function uniqueId(): string {
  return crypto.randomUUID().replaceAll('-', '');
}
