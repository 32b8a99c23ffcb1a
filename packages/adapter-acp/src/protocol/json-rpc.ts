import type { JsonObject } from '@activecli/events';
import { asObject, asString } from '@activecli/events/wire';
import { ActiveCliError, type ConnectionHost } from '@activecli/session';

export const AUTH_REQUIRED = -32000;
export const METHOD_NOT_FOUND = -32601;

/** Our side of JSON-RPC 2.0. The agent numbers its own requests, so an id means nothing without a direction. */
export class JsonRpc {
  readonly #agent: string;
  readonly #host: ConnectionHost;
  readonly #awaitingResponse = new Map<unknown, (response: JsonObject) => void>();
  #sent = 0;

  constructor(agent: string, host: ConnectionHost) {
    this.#agent = agent;
    this.#host = host;
  }

  /** @param onResponse - Runs before any later line is read, which a continuation of a promise would not. */
  send(method: string, params: JsonObject, onResponse: (response: JsonObject) => void): void {
    const id = ++this.#sent;
    this.#awaitingResponse.set(id, onResponse);
    this.#host.write({ jsonrpc: '2.0', id, method, params });
  }

  /** Rejects with `request_failed`, whose cause is the agent's error. `onResult` runs before any later line is read. */
  request(method: string, params: JsonObject, onResult?: (result: JsonObject) => void): Promise<JsonObject> {
    return new Promise((resolve, reject) => {
      this.send(method, params, (response) => {
        if (failed(response)) {
          reject(this.#refusal(method, response));
          return;
        }
        onResult?.(asObject(response.result));
        resolve(asObject(response.result));
      });
    });
  }

  notify(method: string, params: JsonObject): void {
    this.#host.write({ jsonrpc: '2.0', method, params });
  }

  refuse({ id, method }: JsonObject): void {
    const error = { code: METHOD_NOT_FOUND, message: `This client does not serve ${method}.` };
    this.#host.write({ jsonrpc: '2.0', id, error });
  }

  /** @returns Whether the message was the response to a request of ours. */
  settle(response: JsonObject): boolean {
    const deliver = this.#awaitingResponse.get(response.id);
    this.#awaitingResponse.delete(response.id);
    deliver?.(response);
    return deliver !== undefined;
  }

  #refusal(method: string, response: JsonObject): ActiveCliError {
    const next = asObject(response.error).code === AUTH_REQUIRED ? ' Run it yourself once, and sign in.' : '';
    const message = `${this.#agent} refused ${method}: ${errorTextOf(response)}${next}`;
    return new ActiveCliError('request_failed', message, { cause: response.error });
  }
}

/** A request's id as a string. `0` and `"0"` are different ids. */
export function keyOf(id: unknown): string {
  return JSON.stringify(id ?? null);
}

export function failed(response: JsonObject): boolean {
  return response.error !== undefined && response.error !== null;
}

/** As a sentence. An SDK turns whatever its handler throws into "Internal error", with the reason in `data`. */
export function errorTextOf(response: JsonObject): string {
  const { message, data } = asObject(response.error);
  const detail = asString(data) ?? asString(asObject(data).details) ?? asString(asObject(data).message);
  const text = [asString(message), detail].filter(Boolean).join(': ').trim() || 'no reason given';
  return /[.!?]$/.test(text) ? text : `${text}.`;
}

/** The JSON-RPC code behind an error of `request`. */
export function codeOf(error: unknown): unknown {
  return error instanceof ActiveCliError ? asObject(error.cause).code : undefined;
}
