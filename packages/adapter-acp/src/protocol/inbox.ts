import { setTimeout as sleep } from 'node:timers/promises';
import type { JsonObject } from '@activecli/events';
import { ActiveCliError, type ConnectionHost } from '@activecli/session';
import { setupOf } from '../agent-profile.js';

/** How long the agent's messages may wait for what a preset looks up. */
const LOOK_UP_MS = 5000;
/** How long a stop may wait for that. */
const WIND_DOWN_MS = 1000;

/** Passes the agent's messages on in order. One that a preset has more to say about waits for that, as do those behind it. */
export class Inbox {
  readonly #host: ConnectionHost;
  readonly #deliver: (message: JsonObject) => void;
  /** The first is the one being looked up. */
  #waiting: JsonObject[] = [];
  /** Resolves once the latest look-up is over, and its message is passed on. */
  #released: Promise<void> = Promise.resolve();
  #isWindingDown = false;
  #isClosed = false;

  constructor(host: ConnectionHost, deliver: (message: JsonObject) => void) {
    this.#host = host;
    this.#deliver = deliver;
  }

  receive(message: JsonObject): void {
    if (this.#waiting.length > 0) {
      this.#waiting.push(message);
      return;
    }
    const lookUp = this.#isClosed ? null : setupOf(this.#host.context).lookUp?.(message);
    if (!lookUp) {
      this.#deliver(message);
      return;
    }
    this.#waiting = [message];
    this.#released = this.#releaseAfter(lookUp).catch((cause: unknown) => {
      const text = `A message from the agent could not be handled: ${cause}`;
      this.#host.fail(cause instanceof ActiveCliError ? cause : new ActiveCliError('protocol_error', text, { cause }));
    });
  }

  /** Lets the look-ups under way finish before it closes, or a command that has ended would pass for one that was cut short. */
  windDown(): Promise<void> | null {
    if (this.#waiting.length === 0) return null;
    const drain = async (): Promise<void> => {
      while (this.#waiting.length > 0) await this.#released;
    };
    this.#isWindingDown = true;
    return Promise.race([drain(), sleep(WIND_DOWN_MS, null, { ref: false })]).then(() => {
      this.#isWindingDown = false;
      this.close();
    });
  }

  /** Passes on what waits, and holds nothing back from now on. */
  close(): void {
    if (this.#isWindingDown) return;
    this.#isClosed = true;
    this.#release();
  }

  async #releaseAfter(lookUp: Promise<JsonObject | JsonObject[] | null>): Promise<void> {
    const tooLate = sleep(LOOK_UP_MS, null, { ref: false });
    // Without the finding, the message still says what the agent itself reports.
    const finding = await Promise.race([lookUp.catch(() => null), tooLate]);
    for (const each of [finding ?? []].flat()) if (!this.#isClosed) this.#deliver(each);
    this.#release();
  }

  #release(): void {
    const [first, ...later] = this.#waiting.splice(0);
    if (first !== undefined) this.#deliver(first);
    for (const message of later) this.receive(message);
  }
}
