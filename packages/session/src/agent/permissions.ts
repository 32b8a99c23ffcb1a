import type { JsonObject, PermissionRequestEvent, ToolCall } from '@activecli/events';
import { asString, isObject } from '@activecli/events/wire';
import type { Connection } from '../adapter/adapter.js';
import { attempt } from '../adapter/faults.js';
import { deferred, ignore } from '../deferred.js';
import { asActiveCliError, invalidOption } from '../errors.js';
import { type CallContext, needsOwnAnswer, type Ruling, type Verdict } from '../modes/gate.js';
import type { CallJudge, CallOptions } from './call-judge.js';
import type { Link } from './link.js';
import { checkOpenRequests } from './open-request-limit.js';
import type { ProcessOutput } from './process-output.js';

export type RequestContext = CallContext & {
  readonly signal: AbortSignal;
  readonly needsPerson: boolean;
  readonly isOneOff: boolean;
};

/** What {@link Permissions} tells its process. */
export interface PermissionListener {
  /** The latest word on a call, from the gate, the mode or the host. */
  decided(call: ToolCall, action: Verdict['action']): void;
  asked(request: PermissionRequestEvent, context: RequestContext): void;
  /** A request was opened or closed. */
  changed(): void;
}

/** Who gets a request's answer: the connection, or a host's tool that waits to run. */
type Recipient = Pick<Connection, 'outcomeOf' | 'respond'>;

type Outcome = 'approved' | 'denied' | 'cancelled';

interface OpenRequest {
  readonly request: PermissionRequestEvent;
  readonly options: CallOptions;
  readonly recipient: Recipient | null;
  readonly withdrawal: AbortController;
  readonly close: () => void;
  /** Whether it has been put to the host. Until then the rules may answer it. */
  isShown?: boolean;
}

const BLOCKED = { status: 'denied', permission: 'blocked' } as const;

/** Takes one process's tool calls from their verdict to the host's answer, and shows each step in the updates. */
export class Permissions {
  readonly #link: Link;
  readonly #judge: CallJudge;
  readonly #output: ProcessOutput;
  readonly #listener: PermissionListener;
  readonly #open = new Map<string | null, OpenRequest>();
  /** How many calls wait for the gate or for a look at their paths. */
  #judging = 0;

  constructor(link: Link, judge: CallJudge, output: ProcessOutput, listener: PermissionListener) {
    this.#link = link;
    this.#judge = judge;
    this.#output = output;
    this.#listener = listener;
  }

  get hasOpen(): boolean {
    for (const { isShown } of this.#open.values()) if (isShown) return true;
    return false;
  }

  async judge(call: ToolCall, options: CallOptions): Promise<Verdict> {
    checkOpenRequests(this.#link.channel, this.#open.size + this.#judging++);
    const conclude = await this.#judge.examine(call, options).finally(() => this.#judging--);
    const verdict = conclude();
    this.#listener.decided(call, verdict.action);
    if (verdict.action === 'refuse') this.#output.toolCall(call, BLOCKED, options);
    if (verdict.action === 'pass' && !this.#judge.isRelayed(call, options)) this.#output.toolCallPassed(call, options);
    return verdict;
  }

  ask(
    request: PermissionRequestEvent,
    options: CallOptions,
    recipient: Recipient | null = this.#link.connection,
  ): void {
    const { channel } = this.#link;
    this.withdraw(request.requestId);
    checkOpenRequests(channel, this.#open.size + this.#judging);
    const closed = deferred();
    const open = { request, options, recipient, withdrawal: new AbortController(), close: closed.resolve };
    void channel.idle.pauseDuring(closed.promise, options);
    this.#open.set(request.requestId, open);
    this.#listener.decided(request, 'ask');
    if (this.#denyIfForbidden(open)) return;
    if (!this.#judge.hasRulings) this.#show(open, null);
    else this.#followRules(open).catch((thrown: unknown) => channel.onAdapterFault(asActiveCliError(thrown)));
  }

  requestIdOf(answer: unknown): string | null {
    if (!isObject(answer)) return null;
    return asString(answer.hostRequestId) ?? this.#link.connection?.requestIdOf(answer) ?? null;
  }

  /** Writes the host's answer. One to a request that is no longer open is dropped. */
  respond(answer: JsonObject): void {
    const requestId = this.requestIdOf(answer);
    if (requestId === null) throw invalidOption("An answer must come from a request's approve(), deny() or cancel().");
    // Thrown before the request is closed, so that it can still be answered.
    JSON.stringify(answer);
    const open = this.#take(requestId);
    if (open !== undefined) this.#deliver(open, answer, open.recipient?.outcomeOf?.(answer, open.request));
  }

  /** Denies an open request. The words of a denial are the adapter's, so making one may fail. */
  deny(request: PermissionRequestEvent, reason: string): void {
    attempt(() => this.respond(request.deny(reason)), this.#link.channel.onAdapterFault);
  }

  /** Denies each open request that its mode has come to forbid, so that a late approval can't let it run. */
  denyForbidden(): void {
    for (const open of this.#open.values()) this.#denyIfForbidden(open);
  }

  withdraw(requestId: string | null): void {
    this.#take(requestId)?.withdrawal.abort();
  }

  withdrawAll(): void {
    for (const requestId of this.#open.keys()) this.withdraw(requestId);
  }

  #take(requestId: string | null): OpenRequest | undefined {
    const open = this.#open.get(requestId);
    if (open === undefined) return undefined;
    this.#open.delete(requestId);
    open.close();
    this.#listener.changed();
    return open;
  }

  /** Answers a request that a rule decides, and shows the host any other. */
  async #followRules(open: OpenRequest): Promise<void> {
    const { request, options } = open;
    const ruling = await this.#judge.rulingOf(request, options);
    if (this.#open.get(request.requestId) !== open) return;
    const approval = ruling?.action === 'allow' ? this.#standingApprovalOf(open) : null;
    if (approval === null && ruling?.action !== 'deny') return this.#show(open, ruling);
    this.#output.unaskedRequest(request, options);
    if (approval === null) this.#block(open, ruling?.reason ?? '');
    else if (this.#take(request.requestId) === open) this.#deliver(open, approval, undefined);
  }

  /** `null` where only a person may answer, or the agent can't allow the call just once. */
  #standingApprovalOf({ request, options }: OpenRequest): JsonObject | null {
    const isOneOff = options.isOneOff && !this.#judge.isRelayed(request, options);
    if (options.needsPerson || isOneOff || needsOwnAnswer(request.kind)) return null;
    return attempt(() => request.approve(), ignore) ?? null;
  }

  #show(open: OpenRequest, ruling: Ruling | null): void {
    const { request, options, withdrawal } = open;
    open.isShown = true;
    if (!this.#link.channel.isAlive) this.withdraw(request.requestId);
    else this.#output.toolCall(request, { status: 'asking', detail: request.detail }, options);
    this.#listener.changed();
    // Even a background request goes to the turn, whose loop may be where the host answers.
    this.#output.event(request);
    this.#listener.asked(request, {
      ...this.#judge.contextOf(options),
      ...(ruling && { ruling }),
      signal: withdrawal.signal,
      needsPerson: options.needsPerson === true || this.#judge.needsPerson(ruling),
      isOneOff: options.isOneOff === true,
    });
  }

  #deliver({ request, options, recipient }: OpenRequest, answer: JsonObject, permission: Outcome | undefined): void {
    if (this.#link.channel.pending.failure !== null) return;
    const status = permission === 'denied' || permission === 'cancelled' ? 'denied' : 'running';
    this.#listener.decided(request, status === 'running' ? 'pass' : 'refuse');
    this.#output.toolCall(request, { status, ...(permission && { permission }) }, options);
    recipient?.respond(answer, request);
  }

  #denyIfForbidden(open: OpenRequest): boolean {
    const refusal = this.#judge.refusalOf(open.request, open.options);
    if (refusal !== null) this.#block(open, refusal.reason);
    return refusal !== null;
  }

  #block({ request, options, recipient }: OpenRequest, reason: string): void {
    this.withdraw(request.requestId);
    this.#output.toolCall(request, BLOCKED, options);
    attempt(() => recipient?.respond(request.deny(reason), request), this.#link.channel.onAdapterFault);
  }
}
