import type { JsonObject } from '@activecli/events';
import { updateOf } from '@activecli/events/acp';
import { asNumber, asObject, asString } from '@activecli/events/wire';
import { ActiveCliError, type Capabilities } from '@activecli/session';
import { deferred, type HistoryMessage } from '@activecli/session/adapter';
import type { AgentLink, Extension } from '../../agent-profile.js';

/** The ACP server numbers its own requests. */
export function isFromPlugin({ id }: JsonObject): boolean {
  return typeof id === 'string';
}

/** The host's end of the preset's plugin. */
export class PluginLink implements Extension {
  readonly #link: AgentLink;
  readonly #historyRequest = deferred<JsonObject>();
  readonly #seeded = deferred<JsonObject>();
  /** The calls of the turn that the ACP server has shown whole. It lags behind the plugin. */
  readonly #shown = new Set<unknown>();
  /** By the id of their call, the plugin's requests that wait for that. */
  readonly #early = new Map<unknown, JsonObject>();
  #isLoaded = false;
  #discarded: ReturnType<typeof deferred<void>> | null = null;
  #spentUsd: number | null = 0;

  constructor(link: AgentLink) {
    this.#link = link;
  }

  get capabilities(): Partial<Capabilities> {
    return { seed: this.#isLoaded };
  }

  /** @throws `unsupported` if the plugin is not loaded, and an option needs it. */
  async onOpen(): Promise<void> {
    const { options } = this.#link.host;
    const need = (['hostTools', 'budget', 'price'] as const).find((name) => options[name] !== null);
    if (this.#isLoaded || need === undefined) return;
    const message = `opencode has not loaded ActiveCli's plugin, which the option ${need} needs. Check that OPENCODE_PURE is not set.`;
    throw new ActiveCliError('unsupported', message);
  }

  async seed(messages: readonly HistoryMessage[]): Promise<void> {
    this.#link.rpc.reply(await this.#historyRequest.promise, { messages });
    const { error } = await this.#seeded.promise;
    if (error !== undefined)
      throw new ActiveCliError('request_failed', `opencode could not store the history: ${error}`);
  }

  async cost(): Promise<number | null> {
    return this.#spentUsd;
  }

  discard(): Promise<void> | null {
    return this.#discarded?.promise ?? null;
  }

  receive(message: JsonObject): boolean {
    const params = asObject(message.params);
    switch (message.method) {
      case '_activecli/plugin':
        this.#isLoaded = true;
        if (params.discards === true) this.#discarded = deferred();
        return true;
      case '_activecli/discarded':
        this.#discarded?.resolve();
        return true;
      case '_activecli/history':
        this.#historyRequest.resolve(message);
        return true;
      case '_activecli/seeded':
        this.#seeded.resolve(params);
        return true;
      case '_activecli/model_call':
        void this.#letModelCallGo(message);
        return true;
      case '_activecli/host_tool':
        if (!this.#holds(message, params.toolCallId)) void this.#callHostTool(message, params);
        return true;
      case 'session/request_permission':
        return isFromPlugin(message) && this.#holds(message, asObject(params.toolCall).toolCallId);
      case '_activecli/opencode':
        if (params.type === 'call') this.#addCost(asNumber(params.cost));
        return false;
      default:
        return this.#follow(message);
    }
  }

  #addCost(usd: number | null): void {
    this.#spentUsd = usd === null || this.#spentUsd === null ? null : this.#spentUsd + usd;
  }

  /** A call that is not let go ends with its turn. */
  async #letModelCallGo(request: JsonObject): Promise<void> {
    await this.#link.host.charged();
    if (!this.#link.isInterrupted()) this.#link.rpc.reply(request, {});
  }

  async #callHostTool(request: JsonObject, { name, input, toolCallId }: JsonObject): Promise<void> {
    const { host, rpc, isInterrupted } = this.#link;
    if (isInterrupted()) return;
    const result = await host.hostTools?.call(asString(name) ?? '', input, { toolUseId: asString(toolCallId) });
    // An answer would race the cancel, and the model might be called again.
    if (!isInterrupted()) rpc.reply(request, { ...result });
  }

  #holds(request: JsonObject, callId: unknown): boolean {
    if (!this.#shown.has(callId)) this.#early.set(callId, request);
    return !this.#shown.has(callId);
  }

  #follow(message: JsonObject): boolean {
    const { toolCallId, status } = updateOf(message);
    const request = this.#early.get(toolCallId);
    if (toolCallId === undefined || status === 'pending') return false;
    this.#early.delete(toolCallId);
    if (status === 'in_progress') this.#shown.add(toolCallId);
    else this.#shown.delete(toolCallId);
    if (request === undefined || status !== 'in_progress') return false;
    this.#link.dispatch(message);
    this.#link.dispatch(request);
    return true;
  }
}
