import type { JsonObject } from '@activecli/events';

/** Gives the requests to one process their ids, and hands each response to the request that it answers. */
export class Responses {
  readonly #prefix: string | undefined;
  readonly #awaited = new Map<unknown, (response: JsonObject) => void>();
  #count = 0;

  /** @param prefix - Makes each id a string that begins with it. Without one, ids are numbers. */
  constructor(prefix?: string) {
    this.#prefix = prefix;
  }

  /** The id for a new request. `onResponse` runs before any later line is read, which code after an `await` does not. */
  expect(onResponse: (response: JsonObject) => void): string | number {
    const id = this.#prefix === undefined ? ++this.#count : `${this.#prefix}${++this.#count}`;
    this.#awaited.set(id, onResponse);
    return id;
  }

  /** @returns Whether a request with this id was waiting. */
  settle(id: unknown, response: JsonObject): boolean {
    const deliver = this.#awaited.get(id);
    this.#awaited.delete(id);
    deliver?.(response);
    return deliver !== undefined;
  }
}
