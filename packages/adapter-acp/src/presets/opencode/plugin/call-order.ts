import type { OpencodeEvent } from './opencode.js';

/** The tools that make calls of their own, which must not wait for them. */
const NESTING: readonly string[] = ['task', 'execute'];

interface Waiting {
  readonly begin: () => void;
  readonly drop: (reason: Error) => void;
}

/**
 * Begins a reply's tool calls one after another, each once the one before has its answer or has ended. When opencode
 * gets a denial, it also denies every other request that is open.
 */
export class CallOrder {
  /** By id, in order. The first has begun. */
  readonly #calls = new Map<string, Waiting>();
  readonly #nesting = new Set<string>();
  readonly #callOfRequest = new Map<string, string>();

  /** Resolves when the call may begin, and rejects if it ends before that. */
  enter(callId: string, tool: string): Promise<void> {
    if (NESTING.includes(tool)) this.#nesting.add(callId);
    // Some providers give several calls one id.
    if (this.#nesting.size > 0 || this.#calls.has(callId)) return Promise.resolve();
    return new Promise((begin, drop) => {
      this.#calls.set(callId, { begin, drop });
      this.#beginFirst();
    });
  }

  /** The call will make no request, or no more. */
  leave(callId: string | undefined): void {
    if (callId === undefined) return;
    this.#nesting.delete(callId);
    this.#calls.get(callId)?.drop(new Error('Tool execution aborted'));
    if (this.#calls.delete(callId)) this.#beginFirst();
  }

  follow({ type, properties }: OpencodeEvent): void {
    if (type === 'permission.asked' && properties.tool !== undefined) {
      this.#callOfRequest.set(properties.id, properties.tool.callID);
    } else if (type === 'permission.replied') {
      this.leave(this.#callOfRequest.get(properties.requestID));
      this.#callOfRequest.delete(properties.requestID);
    } else if (type === 'message.part.updated' && properties.part.type === 'tool') {
      if (['completed', 'error'].includes(properties.part.state.status)) this.leave(properties.part.callID);
    } else if (type === 'session.status' && properties.status.type === 'idle') {
      for (const callId of [...this.#nesting, ...this.#calls.keys()].reverse()) this.leave(callId);
    }
  }

  #beginFirst(): void {
    this.#calls.values().next().value?.begin();
  }
}
