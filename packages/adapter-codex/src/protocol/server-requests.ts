import type { JsonObject, Update } from '@activecli/events';
import { asObject } from '@activecli/events/wire';
import type { ConnectionHost } from '@activecli/session';
import {
  type CallOrigin,
  type EventBuilder,
  elicitationOf,
  JsonRpc,
  PermissionRequests,
} from '@activecli/session/adapter';
import { examine } from '../modes/examine.js';
import { answerRelayedCall, isRelayedCall } from '../tools/relay.js';
import { Approvals } from './approvals.js';
import type { CallMeter } from './call-meter.js';
import type { Handshake } from './handshake.js';
import type { TurnParts } from './turns.js';

/** Answers each request that Codex makes: approvals, questions, and those that are not served. */
export class ServerRequests {
  readonly approvals: Approvals = new Approvals();
  readonly permissions: PermissionRequests;
  readonly #host: ConnectionHost;
  readonly #rpc: JsonRpc;
  readonly #events: EventBuilder;
  readonly #handshake: Handshake;
  readonly #meter: CallMeter;
  /** By its id, each request that Codex waits on. */
  readonly #open = new Map<string, { readonly turnId: unknown; readonly withdraw: () => void }>();

  constructor(
    host: ConnectionHost,
    rpc: JsonRpc,
    { events, meter, thread }: Pick<TurnParts, 'events' | 'meter' | 'thread'>,
    protectedPaths: readonly string[],
  ) {
    this.#handshake = thread.handshake;
    this.#meter = meter;
    this.permissions = new PermissionRequests(host, events, protectedPaths);
    this.#host = host;
    this.#rpc = rpc;
    this.#events = events;
  }

  serve(entry: JsonObject, updates: readonly Update[], origin: CallOrigin): void {
    const { turnId } = asObject(entry.params);
    // Codex repeats its open requests when their thread is resumed, as it is to measure the context.
    if (this.#open.has(JsonRpc.keyOf(entry.id))) return;
    const request = this.approvals.requestOf(entry);
    if (request !== null) {
      this.#open.set(request.requestId, { turnId, withdraw: () => this.permissions.withdraw(request.requestId) });
      this.permissions.decide({
        ...request,
        updates,
        origin,
        // A thread that is not guarded asks only about what it would not approve.
        cliApprovesEdits: !this.#handshake.policy.isGuarded,
        // The model call that made this one is charged first.
        examine: () => this.#meter.idle.then(() => examine(this.#rpc, this.#handshake, entry, request.call)),
      });
      return;
    }
    this.#events.emit(entry, [], origin);
    if (entry.method !== 'mcpServer/elicitation/request') this.#rpc.refuse(entry);
    else void this.#answer(entry, (signal) => this.#elicit(asObject(entry.params), origin, signal));
  }

  /** Closes a request that Codex no longer waits on. */
  onResolved(requestId: string): void {
    this.#open.get(requestId)?.withdraw();
    this.#open.delete(requestId);
  }

  /** Codex says that a turn's requests are resolved only after the turn has ended. */
  onTurnEnded(turnId: unknown): void {
    for (const [requestId, request] of this.#open) if (request.turnId === turnId) this.onResolved(requestId);
  }

  async #answer(entry: JsonObject, decide: (signal: AbortSignal) => Promise<JsonObject>): Promise<void> {
    const withdrawal = new AbortController();
    const { turnId } = asObject(entry.params);
    this.#open.set(JsonRpc.keyOf(entry.id), { turnId, withdraw: () => withdrawal.abort() });
    const answer = await decide(withdrawal.signal);
    if (!withdrawal.signal.aborted) this.#rpc.reply(entry, answer);
  }

  async #elicit(params: JsonObject, origin: CallOrigin, signal: AbortSignal): Promise<JsonObject> {
    const { hostTools } = this.#host;
    if (hostTools !== null && isRelayedCall(params)) {
      await this.#meter.idle;
      return answerRelayedCall(hostTools, params, { ...origin, signal });
    }
    const question = elicitationOf(params.serverName, params);
    // Codex asks this way for its own ends too, such as to install a plugin.
    const isCodexsOwn = asObject(params._meta).codex_approval_kind !== undefined;
    if (isCodexsOwn || (question.schema ?? question.url) === null) return { action: 'decline' };
    return this.#host.elicit(question, signal);
  }
}
