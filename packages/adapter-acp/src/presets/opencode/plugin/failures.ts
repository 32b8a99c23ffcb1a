import type { JsonObject } from '@activecli/events';
import type { ApiError } from './opencode.js';

interface Reply {
  readonly status?: number | undefined;
  readonly headers?: Record<string, string> | undefined;
  body?: string | undefined;
}

/** Says how model calls fail. opencode's event for a retry has no status, so this notes the last reply that failed. */
export class Failures {
  #latest: Reply = {};

  note(response: Response): void {
    const reply: Reply = { status: response.status, headers: Object.fromEntries(response.headers) };
    this.#latest = reply;
    // A body that breaks off leaves the status, which says most.
    const keep = (body?: string): void => void Object.assign(reply, { body });
    response
      .clone()
      .text()
      .then(keep, () => keep());
  }

  /** For when a try begins. */
  forget(): void {
    this.#latest = {};
  }

  ofRetry(message: string | undefined): JsonObject {
    return failureOf(this.#latest, message);
  }

  ofError({ name, data = {} }: ApiError): JsonObject {
    const { statusCode: status = this.#latest.status, responseHeaders: headers, message, responseBody: body } = data;
    return failureOf({ status, headers, body }, name, message);
  }
}

function failureOf({ status, headers = {}, body }: Reply, ...texts: (string | undefined)[]): JsonObject {
  return { status, text: [...texts, body].join(' ').slice(0, 2000), resetsAt: timeOf(headers) };
}

function timeOf({ 'retry-after-ms': inMs = '', 'retry-after': after }: Record<string, string>): number {
  const [ms, seconds] = [Number.parseFloat(inMs), Number(after)];
  if (ms >= 0) return Date.now() + ms;
  return seconds >= 0 ? Date.now() + seconds * 1000 : Date.parse(after ?? '');
}
