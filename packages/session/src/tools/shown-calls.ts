import { isDeepStrictEqual } from 'node:util';
import type { JsonObject, Update } from '@activecli/events';
import { hasEnded } from '@activecli/events/wire';

interface ShownCall {
  readonly name: string;
  input: JsonObject | undefined;
  isClaimed: boolean;
}

/** The unfinished calls of the host's tools in a conversation's updates. MCP does not say which of them it carries. */
export class ShownCalls {
  readonly #names: ReadonlySet<string>;
  readonly #calls = new Map<string, ShownCall>();

  constructor(names: Iterable<string>) {
    this.#names = new Set(names);
  }

  see(update: Update): void {
    if (update.type !== 'tool_call') return;
    const { id, name = '', kind = 'other', input, status = 'pending' } = update;
    const call = this.#calls.get(id);
    if (hasEnded(status) || update.isErased) this.#calls.delete(id);
    else if (call !== undefined) call.input = input ?? call.input;
    else if (kind === 'other' && this.#names.has(name)) this.#calls.set(id, { name, input, isClaimed: false });
  }

  /** The id of the oldest such call with that input, or else with any; `null` if there is none. Each is given once. */
  claim(name: string, input: unknown): string | null {
    const free = [...this.#calls].filter(([, call]) => call.name === name && !call.isClaimed);
    const [id = null, call] = free.find(([, each]) => isDeepStrictEqual(each.input, input)) ?? free[0] ?? [];
    if (call !== undefined) call.isClaimed = true;
    return id;
  }

  /** For the end of a turn, which may leave calls unfinished for good. */
  clear(): void {
    this.#calls.clear();
  }
}
