import type { JsonObject, PermissionRequestEvent, ToolCall } from '@activecli/events';
import { isObject } from '@activecli/events/wire';
import type { JudgeOptions } from '../adapter/adapter.js';
import { attempt } from '../adapter/faults.js';
import { deferred } from '../deferred.js';
import { invalidOption } from '../errors.js';
import type { CallContext, Verdict } from '../modes/gate.js';
import type { CallJudge } from './call-judge.js';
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

interface OpenRequest {
  readonly request: PermissionRequestEvent;
  readonly options: JudgeOptions;
  readonly withdrawal: AbortController;
  readonly close: () => void;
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
    return this.#open.size > 0;
  }

  async judge(call: ToolCall, options: JudgeOptions): Promise<Verdict> {
    checkOpenRequests(this.#link.channel, this.#open.size + this.#judging++);
    const conclude = await this.#judge.examine(call, options).finally(() => this.#judging--);
    const verdict = conclude();
    this.#listener.decided(call, verdict.action);
    if (verdict.action === 'refuse') this.#output.toolCall(call, BLOCKED, options);
    if (verdict.action === 'pass') this.#output.toolCallPassed(call, options);
    return verdict;
  }

  ask(request: PermissionRequestEvent, options: JudgeOptions): void {
    const { channel } = this.#link;
    this.withdraw(request.requestId);
    checkOpenRequests(channel, this.#open.size + this.#judging);
    const closed = deferred();
    const open = { request, options, withdrawal: new AbortController(), close: closed.resolve };
    void channel.idle.pauseDuring(closed.promise, options);
    this.#open.set(request.requestId, open);
    this.#listener.decided(request, 'ask');
    if (this.#denyIfForbidden(open)) return;
    if (channel.isAlive) this.#output.toolCall(request, { status: 'asking', detail: request.detail }, options);
    else this.withdraw(request.requestId);
    this.#listener.changed();
    // Even a background request goes to the turn, whose loop may be where the host answers.
    this.#output.event(request);
    this.#listener.asked(request, {
      ...this.#judge.contextOf(options),
      signal: open.withdrawal.signal,
      needsPerson: options.needsPerson === true,
      isOneOff: options.isOneOff === true,
    });
  }

  requestIdOf(answer: unknown): string | null {
    return isObject(answer) ? (this.#link.connection?.requestIdOf(answer) ?? null) : null;
  }

  /** Writes the host's answer. One to a request that is no longer open is dropped. */
  respond(answer: JsonObject): void {
    const requestId = this.requestIdOf(answer);
    if (requestId === null) throw invalidOption("An answer must come from a request's approve(), deny() or cancel().");
    // Thrown before the request is closed, so that it can still be answered.
    JSON.stringify(answer);
    const open = this.#take(requestId);
    if (open === undefined) return;
    const { channel, connection } = this.#link;
    const permission = connection?.outcomeOf?.(answer, open.request);
    if (channel.pending.failure !== null) return;
    const status = permission === 'denied' || permission === 'cancelled' ? 'denied' : 'running';
    this.#listener.decided(open.request, status === 'running' ? 'pass' : 'refuse');
    this.#output.toolCall(open.request, { status, ...(permission && { permission }) }, open.options);
    connection?.respond(answer, open.request);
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

  #denyIfForbidden({ request, options }: OpenRequest): boolean {
    const refusal = this.#judge.refusalOf(request, options);
    if (refusal === null) return false;
    this.withdraw(request.requestId);
    const { channel, connection } = this.#link;
    this.#output.toolCall(request, BLOCKED, options);
    attempt(() => connection?.respond(request.deny(refusal.reason), request), channel.onAdapterFault);
    return true;
  }
}
