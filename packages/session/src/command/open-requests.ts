import type { JsonObject, PermissionRequestEvent } from '@activecli/events';
import type { PermissionHandler } from './permission-responder.js';

/**
 * Holds permission requests until their answers come from elsewhere, such as a page's later HTTP request. Give `hold` to
 * `onPermission`.
 */
export class OpenRequests {
  readonly #waiting = new Map<PermissionRequestEvent, (answer: JsonObject) => void>();

  /** The requests that wait, oldest first. */
  get requests(): readonly PermissionRequestEvent[] {
    return [...this.#waiting.keys()];
  }

  /** The permission handler. It denies a request that names no tool call, since no update would show that one. */
  readonly hold: PermissionHandler = (request, { signal }) => {
    if (request.toolUseId === null) return request.deny('The request names no tool call, so nobody could be shown it.');
    return new Promise((resolve, reject) => {
      this.#waiting.set(request, resolve);
      signal.addEventListener('abort', () => this.#waiting.delete(request) && reject(signal.reason));
    });
  };

  /**
   * Answers the request for a tool call. If `decide` throws, the request goes on waiting.
   *
   * @param decide - Returns the request's `approve()`, `deny()` or another of its answers.
   * @returns `false` if no request waits for that call, as when it has been answered or its turn has ended.
   */
  answer(toolCallId: string, decide: (request: PermissionRequestEvent) => JsonObject): boolean {
    const request = this.requests.find(({ toolUseId }) => toolUseId === toolCallId);
    if (request === undefined) return false;
    this.#waiting.get(request)?.(decide(request));
    return this.#waiting.delete(request);
  }
}
