import type { PermissionRequestEvent, ToolCall } from '@activecli/events';
import { deferred } from '../deferred.js';
import { type ActiveCliError, callbackFailed } from '../errors.js';
import { type CallContext, type Gate, judgeByMode, onlyLooks, type Refusal, type Verdict } from '../modes/gate.js';
import type { ModeState } from '../modes/mode-state.js';
import type { IdleWatch } from './idle-watch.js';

interface OpenRequest {
  readonly request: PermissionRequestEvent;
  readonly withdrawal: AbortController;
  readonly close: () => void;
}

/** Runs the gate on one process's tool calls, and tracks its open permission requests. */
export class Permissions {
  readonly #gate: Gate | null;
  readonly #modes: ModeState;
  readonly #idle: IdleWatch;
  readonly #warn: (error: ActiveCliError) => void;
  readonly #open = new Map<string | null, OpenRequest>();

  constructor(gate: Gate | null, modes: ModeState, idle: IdleWatch, warn: (error: ActiveCliError) => void) {
    this.#gate = gate;
    this.#modes = modes;
    this.#idle = idle;
    this.#warn = warn;
  }

  async judge(call: ToolCall, context: CallContext, gateOnly: boolean): Promise<Verdict> {
    const refusal = onlyLooks(call.kind) ? null : await this.#idle.pauseDuring(this.#consultGate(call, context));
    if (refusal !== null) return { action: 'refuse', ...refusal };
    return judgeByMode(call.kind, gateOnly ? null : this.#modes.enforced);
  }

  /** @returns A signal that aborts if the request is withdrawn. */
  open(request: PermissionRequestEvent): AbortSignal {
    this.withdraw(request.requestId);
    const withdrawal = new AbortController();
    const closed = deferred();
    void this.#idle.pauseDuring(closed.promise);
    this.#open.set(request.requestId, { request, withdrawal, close: closed.resolve });
    return withdrawal.signal;
  }

  /** Closes a request in order to answer it. `undefined` means that the answer comes too late. */
  take(requestId: string | null): OpenRequest | undefined {
    const open = this.#open.get(requestId);
    this.#open.delete(requestId);
    open?.close();
    return open;
  }

  withdraw(requestId: string | null): void {
    this.take(requestId)?.withdrawal.abort();
  }

  withdrawAll(): void {
    for (const requestId of this.#open.keys()) this.withdraw(requestId);
  }

  async #consultGate(call: ToolCall, context: CallContext): Promise<Refusal | null> {
    try {
      const refusal = await this.#gate?.(call, context);
      if (refusal === null || refusal === undefined) return null;
      if (typeof refusal.reason !== 'string') throw new TypeError('a gate must return { reason } or nothing');
      return { reason: refusal.reason, cancel: refusal.cancel === true };
    } catch (thrown) {
      this.#warn(callbackFailed('gate', thrown));
      return { reason: "The host's check of this tool call failed, so it was refused." };
    }
  }
}
