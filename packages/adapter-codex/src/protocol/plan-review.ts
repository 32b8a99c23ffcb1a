import type { JsonObject, ToolCallUpdate, ToolStatus } from '@activecli/events';
import { type CodexCall, readCodexCall } from '@activecli/events/codex';
import { asObject, asString } from '@activecli/events/wire';
import type { ConnectionHost, PermissionMode } from '@activecli/session';
import { deferred, type EventBuilder, JsonRpc, type PermissionRequests } from '@activecli/session/adapter';
import type { Thread } from './thread.js';

/** The reasons of a denial in which nobody has said anything about the plan. */
const NO_OPINION = /^The (user denied this request\.$|host has no permission handler|host's permission handler failed)/;

/**
 * Puts the plans of one prompt to the host. Codex itself ends its turn with a plan and asks nothing, so the request is
 * the adapter's own, and Codex passes over its answer.
 */
export class PlanReview {
  /** The latest plan, unless it was approved. */
  unapproved: string | null = null;
  readonly #host: ConnectionHost;
  readonly #events: EventBuilder;
  readonly #permissions: PermissionRequests;
  readonly #thread: Thread;
  /** The message of a plan that has not been put to the host. */
  #proposal: JsonObject | null = null;
  #requestId: string | null = null;
  readonly #reasons = new Set<string>();

  constructor(host: ConnectionHost, events: EventBuilder, permissions: PermissionRequests, thread: Thread) {
    this.#host = host;
    this.#events = events;
    this.#permissions = permissions;
    this.#thread = thread;
  }

  get hasProposal(): boolean {
    return this.#proposal !== null;
  }

  /** Takes the message that completes a `plan` item. */
  propose(entry: JsonObject): void {
    this.#proposal = entry;
  }

  /** Asks about the proposal. @returns What to tell the model for it to go on; `null` if the turn is over. */
  async ask(): Promise<string | null> {
    const entry = this.#proposal ?? {};
    const item = asObject(asObject(entry.params).item);
    const id = `review:${item.id}`;
    const { detail, ...call } = readCodexCall({ type: 'proposedPlan', id, text: item.text }) as CodexCall;
    const { toolName: name, kind, input } = call;
    const show = (status: ToolStatus): ToolCallUpdate => ({ type: 'tool_call', id, name, kind, input, detail, status });
    const lineOf = (result: JsonObject): JsonObject => ({ jsonrpc: '2.0', id, result });
    const answered = deferred<{ readonly answer: JsonObject; readonly mode: PermissionMode | undefined }>();
    this.#proposal = null;
    this.#requestId = JsonRpc.keyOf(id);
    this.#permissions.decide({
      entry,
      updates: [show('pending')],
      requestId: this.#requestId,
      call,
      detail,
      approval: lineOf({ decision: 'accept' }),
      denial: (reason) => lineOf({ decision: 'decline', reason }),
      cancellation: lineOf({ decision: 'cancel' }),
      onAnswer: (answer, mode) => answered.resolve({ answer, mode }),
    });
    const { answer, mode } = await answered.promise;
    this.#requestId = null;
    this.unapproved = mode === undefined ? asString(item.text) : null;
    this.#events.emit(answer, [show(mode === undefined ? 'denied' : 'succeeded')]);
    if (mode === undefined) return this.#feedbackIn(answer);
    this.#host.reportMode(this.#thread.leavePlanFor(mode));
    return 'The user approved the plan. Carry it out now.';
  }

  /** Dismisses the open request, if there is one. */
  cancel(): void {
    if (this.#requestId !== null) this.#permissions.cancel(this.#requestId);
  }

  /** A reason is told once, so that a host which denies everything in the same words ends the turn. */
  #feedbackIn({ result }: JsonObject): string | null {
    const reason = asString(asObject(result).reason);
    if (!reason || NO_OPINION.test(reason) || this.#reasons.has(reason)) return null;
    this.#reasons.add(reason);
    return `The user did not approve the plan, and said: ${reason}`;
  }
}
