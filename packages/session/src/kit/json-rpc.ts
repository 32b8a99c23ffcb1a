import type { JsonObject } from '@activecli/events';
import { asNumber, asObject, jsonRpcErrorOf } from '@activecli/events/wire';
import type { ConnectionHost } from '../adapter/adapter.js';
import { ActiveCliError } from '../errors.js';
import { Responses } from './responses.js';

/** The client's side of JSON-RPC 2.0 on one process. The CLI numbers its own requests, so its ids may equal ours. */
export class JsonRpc {
  /** The error code for a method that the other side does not serve. */
  static readonly METHOD_NOT_FOUND: number = -32601;
  readonly #agent: string;
  readonly #host: Pick<ConnectionHost, 'write'>;
  readonly #responses = new Responses();

  /** @param agent - The agent's name, for messages. */
  constructor(agent: string, host: Pick<ConnectionHost, 'write'>) {
    this.#agent = agent;
    this.#host = host;
  }

  /** A request's id as a `requestId`. `0` and `"0"` stay different. */
  static keyOf(id: unknown): string {
    return JSON.stringify(id ?? null);
  }

  /** The CLI's error code behind a rejection of `request`; `null` for any other error. */
  static codeOf(error: unknown): number | null {
    return error instanceof ActiveCliError ? asNumber(asObject(error.cause).code) : null;
  }

  /**
   * Sends a request, and resolves with its result. Rejects with `request_failed`, whose `cause` is the CLI's error.
   *
   * @param onResult - Runs before any later line is read, which code after an `await` does not.
   */
  request(method: string, params: JsonObject, onResult?: (result: JsonObject) => void): Promise<JsonObject> {
    return new Promise((resolve, reject) => {
      this.send(method, params, (response) => {
        const errorText = jsonRpcErrorOf(response);
        if (errorText === null) {
          onResult?.(asObject(response.result));
          resolve(asObject(response.result));
        } else {
          const message = `${this.#agent} refused ${method}: ${errorText}`;
          reject(new ActiveCliError('request_failed', message, { cause: response.error }));
        }
      });
    });
  }

  /** Sends a request. `onResponse` gets the whole response, result or error, before any later line is read. */
  send(method: string, params: JsonObject, onResponse: (response: JsonObject) => void): void {
    this.#host.write({ jsonrpc: '2.0', id: this.#responses.expect(onResponse), method, params });
  }

  /** Sends a notification. */
  notify(method: string, params?: JsonObject): void {
    this.#host.write({ jsonrpc: '2.0', method, ...(params !== undefined && { params }) });
  }

  /** Answers a request of the CLI's with a result. */
  reply({ id }: JsonObject, result: JsonObject): void {
    this.#host.write({ jsonrpc: '2.0', id, result });
  }

  /** Answers a request of the CLI's with "method not found". A CLI may wait for ever on one that gets no answer. */
  refuse({ id, method }: JsonObject): void {
    const error = { code: JsonRpc.METHOD_NOT_FOUND, message: `This client does not serve ${method}.` };
    this.#host.write({ jsonrpc: '2.0', id, error });
  }

  /** Hands a message from the CLI to the request that it answers. @returns Whether there was such a request. */
  settle(message: JsonObject): boolean {
    return message.method === undefined && this.#responses.settle(message.id, message);
  }
}
