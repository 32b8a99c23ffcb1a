import { EventEmitter, once } from 'node:events';

/** Named events that can be waited for before or after they happen. */
export class NamedEvents {
  readonly #fired = new Set<string>();
  readonly #emitter = new EventEmitter().setMaxListeners(0);

  fire(name: string): void {
    this.#fired.add(name);
    this.#emitter.emit(name);
  }

  async whenFired(name: string): Promise<void> {
    if (!this.#fired.has(name)) await once(this.#emitter, name);
  }
}
