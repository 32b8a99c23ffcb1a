import type { JsonObject } from '@activecli/events';
import { asObjects, asString } from '@activecli/events/wire';
import type { Description } from '@activecli/session';
import type { JsonRpc } from '@activecli/session/adapter';

/** The slash commands that an agent has announced. */
export class CommandList {
  readonly #rpc: JsonRpc;
  readonly #willBeAnnounced: boolean;
  readonly #waiting: (() => void)[] = [];
  #commands: Description['commands'] | null = null;

  constructor(rpc: JsonRpc, willBeAnnounced: boolean) {
    this.#rpc = rpc;
    this.#willBeAnnounced = willBeAnnounced;
  }

  /** Those announced so far, each with its slash. */
  get names(): string[] {
    return this.#commands?.map(({ name }) => `/${name}`) ?? [];
  }

  follow({ sessionUpdate, availableCommands }: JsonObject): void {
    if (sessionUpdate !== 'available_commands_update') return;
    this.#commands = asObjects(availableCommands).map(({ name, description }) => ({
      name: asString(name) ?? '',
      description: asString(description) ?? '',
    }));
    for (const resume of this.#waiting.splice(0)) resume();
  }

  /** An agent need not list any commands. Where that is not known, it gets one round trip in which to do so. */
  async all(): Promise<Description['commands']> {
    if (this.#commands === null) {
      await new Promise<void>((resume) => {
        this.#waiting.push(resume);
        if (!this.#willBeAnnounced) this.#rpc.send('_activecli/ping', {}, () => resume());
      });
    }
    return this.#commands ?? [];
  }
}
