import type { Adapter } from '../adapter.js';
import { ignore } from '../deferred.js';
import { Link, type LinkOwner } from '../link/link.js';
import type { PermissionMode } from '../modes/permission-mode.js';
import { SpawnOptions } from '../spawn-options.js';
import { Continuity } from './continuity.js';

/** Keeps one conversation supplied with a process in the right mode and model, and never with two. */
export class LinkKeeper {
  /** The latest process, alive or not. */
  link: Link | null = null;
  readonly #adapter: Adapter;
  readonly #options: SpawnOptions;
  readonly #owner: LinkOwner;
  readonly #continuity: Continuity;
  #model: string | null;
  #linkModel: string | null = null;
  #modelChanges: Promise<void> = Promise.resolve();

  constructor(adapter: Adapter, options: SpawnOptions, owner: LinkOwner) {
    this.#adapter = adapter;
    this.#options = options;
    this.#owner = owner;
    this.#continuity = new Continuity(options);
    this.#model = options.model;
  }

  get sessionId(): string | null {
    return this.link?.sessionId ?? this.#continuity.sessionId;
  }

  get model(): string | null {
    return this.#model;
  }

  /** A process for a prompt in that mode: the live one, changed in place if need be, or else a new one. */
  async linkFor(mode: PermissionMode | null, isAbandoned: () => boolean): Promise<Link | null> {
    const live = this.link;
    if (live?.channel.isAlive) {
      await this.open(mode, isAbandoned);
      await this.#modelChanges;
      if (isAbandoned()) return null;
      if (this.#linkModel !== this.#model || !(await live.adopt(mode))) await live.channel.stop();
    }
    return this.open(mode, isAbandoned);
  }

  /** The live process as it is, or a new one in that mode, after its handshake. */
  async open(mode: PermissionMode | null, isAbandoned: () => boolean): Promise<Link | null> {
    while (!isAbandoned()) {
      const current = this.link;
      if (current !== null && !current.channel.isAlive) {
        await current.channel.closed;
        if (this.link !== current || isAbandoned()) continue;
        this.#continuity.learnFrom(current);
      }
      const link = current?.channel.isAlive ? current : this.#spawn(mode);
      try {
        await link.ready;
        return link;
      } catch (error) {
        const wasReplaced = this.link !== link || link.channel.wasStopped;
        if (!wasReplaced && !this.#continuity.recoverFrom(error)) throw error;
      }
    }
    return null;
  }

  /** Rejects, and keeps the earlier model, only if a live CLI turns this one down. */
  setModel(model: string | null): Promise<void> {
    const { link } = this;
    this.#model = model;
    if (model === null || !link?.channel.isAlive) return Promise.resolve();
    const change = this.#modelChanges.then(async () => {
      try {
        // If the connection has no such method, or the process ends, the next one starts with the model.
        if ((await link.ready).setModel === undefined) return;
        await link.call('change model', (connection) => connection.setModel?.(model));
        if (this.link === link) this.#linkModel = model;
      } catch (error) {
        if (!link.channel.isAlive) return;
        if (this.#model === model) this.#model = this.#linkModel;
        throw error;
      }
    });
    this.#modelChanges = change.catch(ignore);
    return change;
  }

  #spawn(permissionMode: PermissionMode | null): Link {
    const options = new SpawnOptions({
      ...this.#options,
      ...this.#continuity.next,
      permissionMode,
      model: this.#model,
    });
    this.#linkModel = this.#model;
    this.link = new Link(this.#adapter, options, this.#owner);
    return this.link;
  }
}
