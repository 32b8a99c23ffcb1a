import type { JsonObject } from '@activecli/events';
import { asObject } from '@activecli/events/wire';
import type { ConnectionHost } from '@activecli/session';
import { elicitationOf, JsonRpc } from '@activecli/session/adapter';

const MODES: readonly unknown[] = ['form', 'url'];

/** The agent's open questions for the user. Each is answered once. */
export class Elicitations {
  /** An agent does not advertise that it asks, so that is known only once it has. */
  hasAsked = false;
  readonly #host: ConnectionHost;
  readonly #rpc: JsonRpc;
  readonly #open = new Map<string, { readonly request: JsonObject; readonly withdrawal: AbortController }>();

  constructor(host: ConnectionHost, rpc: JsonRpc) {
    this.#host = host;
    this.#rpc = rpc;
  }

  async serve(request: JsonObject): Promise<void> {
    const params = asObject(request.params);
    const [key, withdrawal] = [JsonRpc.keyOf(request.id), new AbortController()];
    this.hasAsked = true;
    this.#open.set(key, { request, withdrawal });
    const elicitation = elicitationOf(null, params);
    const canBeShown = MODES.includes(params.mode) && (elicitation.schema ?? elicitation.url) !== null;
    const answer = canBeShown ? await this.#host.elicit(elicitation, withdrawal.signal) : { action: 'decline' };
    if (!withdrawal.signal.aborted && this.#open.delete(key)) this.#rpc.reply(request, answer);
  }

  cancel(key: string): void {
    const open = this.#open.get(key);
    if (open === undefined) return;
    this.#open.delete(key);
    this.#rpc.reply(open.request, { action: 'cancel' });
    open.withdrawal.abort();
  }

  cancelAll(): void {
    for (const key of [...this.#open.keys()]) this.cancel(key);
  }
}
