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
import { Approvals } from './approvals.js';
import type { Handshake } from './handshake.js';

/** Answers each request that Codex makes: approvals, questions, and those that are not served. */
export class ServerRequests {
  readonly approvals: Approvals = new Approvals();
  readonly permissions: PermissionRequests;
  readonly #host: ConnectionHost;
  readonly #rpc: JsonRpc;
  readonly #events: EventBuilder;
  readonly #handshake: Handshake;
  /** By its id, each request that Codex waits on. */
  readonly #open = new Map<string, { readonly turnId: unknown; readonly withdraw: () => void }>();

  constructor(
    host: ConnectionHost,
    rpc: JsonRpc,
    events: EventBuilder,
    protectedPaths: readonly string[],
    handshake: Handshake,
  ) {
    this.#handshake = handshake;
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
        examine: () => examine(this.#rpc, this.#handshake, entry, request.call),
      });
      return;
    }
    this.#events.emit(entry, [], origin);
    if (entry.method === 'mcpServer/elicitation/request') void this.#elicit(entry);
    else this.#rpc.refuse(entry);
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

  async #elicit(entry: JsonObject): Promise<void> {
    const { turnId, serverName, _meta } = asObject(entry.params);
    const question = elicitationOf(serverName, asObject(entry.params));
    // Codex asks this way for its own ends too, such as to install a plugin.
    if (asObject(_meta).codex_approval_kind !== undefined || (question.schema ?? question.url) === null) {
      this.#rpc.reply(entry, { action: 'decline' });
      return;
    }
    const withdrawal = new AbortController();
    this.#open.set(JsonRpc.keyOf(entry.id), { turnId, withdraw: () => withdrawal.abort() });
    const answer = await this.#host.elicit(question, withdrawal.signal);
    if (!withdrawal.signal.aborted) this.#rpc.reply(entry, answer);
  }
}
