import { EventEmitter, once } from 'node:events';
import type { JsonObject } from '@activecli/events';
import { parseObject } from '@activecli/events/wire';
import type { Adapter, Connection, ConnectionHost, Tap } from '@activecli/session';

/** Records the lines between the adapter and its CLI, and can add one of its own. */
export class Traffic {
  sent: string[] = [];
  received: JsonObject[] = [];
  /** Those of the watched adapter's latest process. */
  launchArguments: readonly string[] = [];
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

  /** The same adapter, whose arguments are recorded, and whose latest connection `inject` reaches. */
  watch(adapter: Adapter): Adapter {
    const connect = (host: ConnectionHost): Connection => {
      this.#connection = adapter.connect(host);
      return this.#connection;
    };
    const launch: Adapter['launch'] = (options, context) => {
      const launched = adapter.launch(options, context);
      this.launchArguments = launched.args;
      return launched;
    };
    const watched: Partial<Adapter> = { connect, launch };
    return new Proxy(adapter, {
      get: (_adapter, name: keyof Adapter) => {
        const member: unknown = watched[name] ?? adapter[name];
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
