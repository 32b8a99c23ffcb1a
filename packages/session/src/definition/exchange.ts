import type { JsonObject } from '@activecli/events';
import type { ConnectionHost } from '../adapter/adapter.js';
import { Responses } from '../kit/responses.js';
import type { AdapterDefinition, AdapterIo, LaunchOptions } from './definition.js';

/** How many of the lines that come during the start are kept for a later `next`. */
const MAX_KEPT = 1000;

/** Lets a definition's own code wait for a line, or for the response to a request. */
export class Exchange implements AdapterIo<JsonObject> {
  readonly options: LaunchOptions;
  readonly host: ConnectionHost;
  readonly #definition: AdapterDefinition<JsonObject>;
  readonly #responses = new Responses('activecli-');
  readonly #waiting = new Map<(line: JsonObject) => void, (line: JsonObject) => unknown>();
  /** Several lines may come at once, before the code that waits for the second has run. `null` after the start. */
  #kept: JsonObject[] | null = [];

  constructor(definition: AdapterDefinition<JsonObject>, host: ConnectionHost, options: LaunchOptions) {
    this.#definition = definition;
    this.host = host;
    this.options = options;
  }

  readonly request = (lineOf: (id: string) => JsonObject): Promise<JsonObject> =>
    new Promise((resolve) => this.send(lineOf, resolve));

  readonly next = (test: (line: JsonObject) => unknown): Promise<JsonObject> =>
    new Promise((resolve) => {
      const index = this.#kept?.findIndex((line) => test(line)) ?? -1;
      if (index === -1) this.#waiting.set(resolve, test);
      else resolve(this.#kept?.splice(index, 1)[0] as JsonObject);
    });

  /** As `request`, but `onResponse` runs before any later line is read. */
  send(lineOf: (id: string) => JsonObject, onResponse: (response: JsonObject) => void): void {
    if (this.#definition.responseIdOf === undefined) throw new TypeError('a request needs responseIdOf');
    this.host.write(lineOf(String(this.#responses.expect(onResponse))));
  }

  /** Hands a line to whoever waits for it. */
  receive(line: JsonObject): void {
    if (this.#responses.settle(this.#definition.responseIdOf?.(line), line)) return;
    const [resolve] = [...this.#waiting].find(([, test]) => test(line)) ?? [];
    if (resolve !== undefined) {
      this.#waiting.delete(resolve);
      resolve(line);
    } else if (this.#kept !== null && this.#kept.push(line) > MAX_KEPT) this.#kept.shift();
  }

  endStart(): void {
    this.#kept = null;
  }
}
