import type { JsonObject, PermissionRequestEvent, ToolCall } from '@activecli/events';
import { isObject, MAX_NESTING, wasCut } from '@activecli/events/wire';
import type { CallOrigin, JudgeOptions } from '../adapter/adapter.js';
import { attempt } from '../adapter/faults.js';
import { deferred } from '../deferred.js';
import { ActiveCliError } from '../errors.js';
import {
  type CallContext,
  changesFiles,
  consultGate,
  judgeByMode,
  onlyLooks,
  type Refusal,
  type Verdict,
} from '../modes/gate.js';
import { PermissionMode } from '../modes/permission-mode.js';
import { findObjection } from '../workspace/path-check.js';
import { checkOpenRequests } from './open-request-limit.js';
import type { ProcessParts } from './process-parts.js';

interface OpenRequest {
  readonly request: PermissionRequestEvent;
  readonly options: JudgeOptions;
  readonly withdrawal: AbortController;
  readonly close: () => void;
}

const BLOCKED = { status: 'denied', permission: 'blocked' } as const;
/** Nobody can judge input that lacks a part, and an approval may send it back to be run as it is. */
const TOO_DEEP = {
  action: 'refuse',
  reason: `The input nests more than ${MAX_NESTING} deep, which is the limit.`,
} as const;

/** Runs the gate and the mode on one process's tool calls, and tracks its open permission requests. */
export class Permissions {
  readonly #agent: ProcessParts;
  readonly #open = new Map<string | null, OpenRequest>();
  /** False once the adapter has left the meaning of the mode to its CLI. */
  #enforcesModes = true;
  /** How many calls wait for the gate or for a look at their paths. */
  #judging = 0;

  constructor(agent: ProcessParts) {
    this.#agent = agent;
  }

  get hasOpen(): boolean {
    return this.#open.size > 0;
  }

  modeFor({ background, promptId = null }: CallOrigin): PermissionMode | null {
    const { modes, turns } = this.#agent;
    return modes.enforcedFor(background ? promptId : (turns.current?.prompt.id ?? null));
  }

  async judge(call: ToolCall, options: JudgeOptions): Promise<Verdict> {
    checkOpenRequests(this.#agent.channel, this.#open.size + this.#judging++);
    try {
      return await this.#judge(call, options);
    } finally {
      this.#judging--;
    }
  }

  ask(request: PermissionRequestEvent, options: JudgeOptions): void {
    const { channel, output, owner } = this.#agent;
    this.withdraw(request.requestId);
    checkOpenRequests(channel, this.#open.size + this.#judging);
    const closed = deferred();
    const open = { request, options, withdrawal: new AbortController(), close: closed.resolve };
    void channel.idle.pauseDuring(closed.promise, options);
    this.#open.set(request.requestId, open);
    this.#agent.unasked.noteDecided(request, false);
    if (this.#denyIfForbidden(open)) return;
    if (channel.isAlive) output.toolCall(request, { status: 'asking', detail: request.detail }, options);
    else this.withdraw(request.requestId);
    owner.onChange?.();
    // Even a background request goes to the turn, whose loop may be where the host answers.
    output.event(request);
    owner.onPermission?.(this, request, {
      ...this.#contextOf(options),
      signal: open.withdrawal.signal,
      needsPerson: options.needsPerson === true,
      isOneOff: options.isOneOff === true,
    });
  }

  requestIdOf(answer: unknown): string | null {
    return isObject(answer) ? (this.#agent.connection?.requestIdOf(answer) ?? null) : null;
  }

  /** Writes the host's answer. One to a request that is no longer open is dropped. */
  respond(answer: JsonObject): void {
    const requestId = this.requestIdOf(answer);
    if (requestId === null) {
      throw new ActiveCliError('invalid_option', "An answer must come from a request's approve(), deny() or cancel().");
    }
    // Thrown before the request is closed, so that it can still be answered.
    JSON.stringify(answer);
    const open = this.#take(requestId);
    if (open === undefined) return;
    const { channel, commands, connection, output, unasked } = this.#agent;
    const permission = connection?.outcomeOf?.(answer, open.request);
    if (channel.pending.failure !== null) return;
    const status = permission === 'denied' || permission === 'cancelled' ? 'denied' : 'running';
    commands.noteDecided(open.request);
    unasked.noteDecided(open.request, status === 'running');
    output.toolCall(open.request, { status, ...(permission && { permission }) }, open.options);
    connection?.respond(answer, open.request);
  }

  /** Denies an open request. The words of a denial are the adapter's, so making one may fail. */
  deny(request: PermissionRequestEvent, reason: string): void {
    attempt(() => this.respond(request.deny(reason)), this.#agent.channel.onAdapterFault);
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

  async #judge(call: ToolCall, options: JudgeOptions): Promise<Verdict> {
    const { channel, owner, unasked } = this.#agent;
    if (options.gateOnly) this.#enforcesModes = false;
    const gate = onlyLooks(call.kind) ? null : channel.options.gate;
    const consulting =
      gate !== null && wasCut(call.input)
        ? Promise.resolve(TOO_DEEP)
        : consultGate(gate, call, this.#contextOf(options), owner.subscribers.warn);
    const refusal = (await channel.idle.pauseDuring(consulting, options)) ?? (await this.#checkStore(call));
    const hasObjection = refusal === null && (await this.#hasObjection(call, options));
    // The mode is read last, since it may have tightened while the checks above ran.
    const mode = options.gateOnly ? null : this.modeFor(options);
    const verdict: Verdict = refusal ? { action: 'refuse', ...refusal } : judgeByMode(call.kind, mode, hasObjection);
    unasked.noteDecided(call, verdict.action === 'pass');
    if (verdict.action === 'refuse') this.#agent.output.toolCall(call, BLOCKED, options);
    else this.#agent.commands.noteDecided(call);
    if (verdict.action === 'pass') this.#agent.output.toolCallPassed(call, options);
    return verdict;
  }

  /** Whether a call that the mode would let through has paths for which it must ask. */
  async #hasObjection({ kind, paths }: ToolCall, options: JudgeOptions): Promise<boolean> {
    const { adapter, channel, modes, workspace } = this.#agent;
    const mode = this.modeFor(options);
    const isRead = onlyLooks(kind);
    const isChecked = isRead
      ? (mode ?? modes.reported) !== PermissionMode.BYPASS && (!options.gateOnly || channel.options.gate !== null)
      : changesFiles(kind) && mode === PermissionMode.AUTO_EDIT;
    if (!isChecked) return false;
    // What passes here still meets the CLI's own check, which follows links on a disk that the host can't see.
    const access = { protectedPaths: isRead ? null : adapter.protectedPaths, mayBeUnseen: true };
    return (
      (await findObjection(paths, workspace, { ...access, mayLeave: isRead && options.cliConfinesReads })) !== null
    );
  }

  /** A process whose conversation another host has resumed must change nothing more. */
  async #checkStore({ kind }: ToolCall): Promise<Refusal | null> {
    const { channel, sessionId, transcript } = this.#agent;
    const failure = onlyLooks(kind) ? null : await transcript?.check(sessionId);
    if (!failure) return null;
    channel.fail(failure);
    return { reason: failure.message };
  }

  #take(requestId: string | null): OpenRequest | undefined {
    const open = this.#open.get(requestId);
    if (open === undefined) return undefined;
    this.#open.delete(requestId);
    open.close();
    this.#agent.owner.onChange?.();
    return open;
  }

  #denyIfForbidden({ request, options }: OpenRequest): boolean {
    const mode = this.#enforcesModes && !options.gateOnly ? this.modeFor(options) : null;
    const verdict = wasCut(request.raw) || wasCut(request.input) ? TOO_DEEP : judgeByMode(request.kind, mode);
    if (verdict.action !== 'refuse') return false;
    this.withdraw(request.requestId);
    const { channel, connection, output } = this.#agent;
    output.toolCall(request, BLOCKED, options);
    attempt(() => connection?.respond(request.deny(verdict.reason), request), channel.onAdapterFault);
    return true;
  }

  #contextOf({ background }: CallOrigin): CallContext {
    return { turn: background ? null : (this.#agent.turns.current?.turn ?? null) };
  }
}
