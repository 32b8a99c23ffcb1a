import type { ControlRequest, JsonObject } from '@activecli/events';
import { asObject, asString } from '@activecli/events/wire';
import { ActiveCliError, type ConnectionHost } from '@activecli/session';
import { type CallOrigin, deferred, Responses } from '@activecli/session/adapter';

/** Gets a reply's body, and its whole line. */
type OnSuccess = (body: JsonObject, line: JsonObject) => void;

/** Pairs control requests with their replies, in both directions. */
export class ControlChannel {
  readonly #closed = deferred();
  /** Resolves when the process ends. A request that is then unanswered stays pending. */
  readonly closed: Promise<void> = this.#closed.promise;
  readonly #host: ConnectionHost;
  readonly #replies = new Responses('activecli-');
  readonly #serving = new Map<string, AbortController>();

  constructor(host: ConnectionHost) {
    this.#host = host;
  }

  /**
   * Sends a request that has no class of its own.
   * @param onSuccess - Runs before any later line is read, which a continuation of the promise would not.
   */
  request(subtype: string, fields: JsonObject = {}, onSuccess?: OnSuccess): Promise<JsonObject> {
    const request = { subtype, ...fields };
    return this.send({ toPayload: (id) => ({ type: 'control_request', request_id: id, request }) }, onSuccess);
  }

  send(request: Pick<ControlRequest, 'toPayload'>, onSuccess?: OnSuccess): Promise<JsonObject> {
    return new Promise((resolve, reject) => {
      const requestId = this.#replies.expect((line) => {
        const reply = asObject(line.response);
        if (reply.subtype === 'success') {
          onSuccess?.(asObject(reply.response), line);
          resolve(asObject(reply.response));
        } else {
          const text = `Claude Code refused ${asObject(message.request).subtype}: ${reply.error ?? 'no reason given'}`;
          reject(new ActiveCliError('request_failed', text, { cause: reply }));
        }
      });
      const message = request.toPayload(String(requestId));
      this.#host.write(message);
    });
  }

  /** @returns Whether the message was the reply to a request of ours. */
  settle(message: JsonObject): boolean {
    return this.#replies.settle(asObject(message.response).request_id, message);
  }

  /** Answers a request of the CLI's with what the work gives or throws. Work that gives `null` answers elsewhere. */
  async serve(
    requestId: string,
    work: (signal: AbortSignal) => Promise<JsonObject | null>,
    origin?: CallOrigin,
  ): Promise<void> {
    const withdrawal = new AbortController();
    this.#serving.set(requestId, withdrawal);
    try {
      const response = await this.#host.busyWith(work(withdrawal.signal), origin);
      if (response !== null && !withdrawal.signal.aborted) this.#reply(requestId, { subtype: 'success', response });
    } catch (error) {
      if (!withdrawal.signal.aborted) this.refuse(requestId, String(error));
    } finally {
      this.#serving.delete(requestId);
    }
  }

  refuse(requestId: string, error: string): void {
    this.#reply(requestId, { subtype: 'error', error });
  }

  /** Handles the CLI's `control_cancel_request`. */
  withdraw(message: JsonObject): void {
    const requestId = asString(message.request_id) ?? '';
    this.#serving.get(requestId)?.abort();
    this.#host.withdraw(requestId);
  }

  close(): void {
    for (const withdrawal of this.#serving.values()) withdrawal.abort();
    this.#closed.resolve();
  }

  #reply(requestId: string, body: JsonObject): void {
    this.#host.write({ type: 'control_response', response: { ...body, request_id: requestId } });
  }
}
