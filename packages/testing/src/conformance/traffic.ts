import { EventEmitter, once } from 'node:events';
import type { JsonObject } from '@activecli/events';
import { parseObject } from '@activecli/events/wire';
import type { Adapter, Connection, ConnectionHost, Tap } from '@activecli/session';

/** Records the lines between the adapter and its CLI, and can add one of its own. */
export class Traffic {
  sent: string[] = [];
  received: JsonObject[] = [];
  readonly #lines = new EventEmitter();
  #connection: Connection | null = null;

  readonly tap: Tap = (direction: 'sent' | 'received' | 'stderr', text: string): void => {
    const message = direction === 'received' ? parseObject(text) : null;
    if (message !== null) this.received.push(message);
    if (direction === 'sent') this.sent.push(text);
    this.#lines.emit(direction);
  };

  /** Resolves once the next line has gone that way. */
  async next(direction: 'sent' | 'received'): Promise<void> {
    await once(this.#lines, direction);
  }

  /** The same adapter, whose latest connection `inject` then reaches. */
  watch(adapter: Adapter): Adapter {
    const connect = (host: ConnectionHost): Connection => {
      this.#connection = adapter.connect(host);
      return this.#connection;
    };
    return new Proxy(adapter, {
      get: (_adapter, name) => {
        const member: unknown = name === 'connect' ? connect : Reflect.get(adapter, name);
        return typeof member === 'function' ? member.bind(adapter) : member;
      },
    });
  }

  /** Hands the connection a line as if the CLI had printed it. */
  inject(message: JsonObject): void {
    this.#connection?.receive(message);
  }

  clear(): void {
    this.sent = [];
    this.received = [];
  }
}
