import type { Connection } from '../adapter/adapter.js';
import { guardConnection } from '../adapter/faults.js';
import type { Task } from '../adapter/task.js';
import type { Channel } from '../channel/channel.js';
import { deferred } from '../deferred.js';
import { asActiveCliError, unsupported } from '../errors.js';

/** The way to the adapter's connection for one process: before it is made, while it lives, and after. */
export class Link {
  readonly channel: Channel;
  /** `null` until the process is spawned. */
  connection: Connection | null = null;
  isReady = false;
  readonly #ready = deferred<Connection>();
  /** Resolves after the handshake. */
  readonly ready: Promise<Connection> = this.#ready.promise;
  /** For `receive`, which the channel guards. A look through the guard would add a tenth to a line's cost. */
  unguarded: Connection | null = null;

  constructor(channel: Channel) {
    this.channel = channel;
  }

  get tasks(): readonly Task[] {
    return (this.channel.isAlive && this.connection?.tasks) || [];
  }

  /** Settles `ready` as the start does. A start that fails ends the process. */
  follow(start: Promise<Connection>): void {
    start.then(this.#ready.resolve, (thrown: unknown) => {
      this.channel.fail(asActiveCliError(thrown));
      this.#ready.reject(this.channel.pending.failure);
    });
  }

  attach(connection: Connection): Connection {
    this.unguarded = connection;
    this.connection = guardConnection(connection, this.channel.onAdapterFault);
    return this.connection;
  }

  /** Calls an optional method of the connection, after the handshake and within the request timeout. */
  async call<T>(task: string, method: (connection: Connection) => Promise<T> | undefined): Promise<T> {
    const connection = (this.isReady && this.connection) || (await this.ready);
    const { agent, backpressure, pending } = this.channel;
    return backpressure.readingOn(() =>
      pending.inTime(task, () => method(connection) ?? Promise.reject(unsupported(agent, task))),
    );
  }
}
